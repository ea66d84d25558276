package dev.tarn.sql.joins;

import dev.tarn.model.metastore.KeyConstraint;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.sql.algebra.Algebra;
import dev.tarn.sql.algebra.Plans;
import dev.tarn.sql.algebra.Scan;
import dev.tarn.sql.algebra.TableRows;
import dev.tarn.sql.algebra.Template;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Drops a join that, by keys declared with RELY, changes no row and gives no column that is used.
 */
public final class JoinElimination {
  private JoinElimination() {}

  public static RelNode apply(RelNode plan) {
    return visit(plan, all(plan));
  }

  private static RelNode visit(RelNode node, ImmutableBitSet used) {
    if (node instanceof LogicalProject project) {
      ImmutableBitSet below =
          RelOptUtil.InputFinder.bits(
              used.asList().stream().map(project.getProjects()::get).toList(), null);
      return Plans.withInputs(node, input -> visit(input, below));
    } else if (node instanceof LogicalFilter filter) {
      return Plans.withInputs(
          node,
          input -> visit(input, used.union(RelOptUtil.InputFinder.bits(filter.getCondition()))));
    } else if (node instanceof LogicalAggregate aggregate) {
      return Plans.withInputs(
          node, input -> visit(input, ImmutableBitSet.of(RelOptUtil.getAllFields(aggregate))));
    } else if (node instanceof LogicalSort sort) {
      return Plans.withInputs(
          node,
          input -> visit(input, used.union(ImmutableBitSet.of(sort.getCollation().getKeys()))));
    } else if (node instanceof LogicalJoin join) {
      return join(join, used);
    }
    return Plans.withInputs(node, input -> visit(input, all(input)));
  }

  private static RelNode join(LogicalJoin join, ImmutableBitSet used) {
    for (int parent = 1; parent >= 0; parent--) {
      if (fieldsOf(join, parent, used).isEmpty() && isNeedless(join, parent)) {
        return without(join, parent, used);
      }
    }
    ImmutableBitSet needed = used.union(RelOptUtil.InputFinder.bits(join.getCondition()));
    return join.copy(
        join.getTraitSet(),
        List.of(
            visit(join.getLeft(), fieldsOf(join, 0, needed)),
            visit(join.getRight(), fieldsOf(join, 1, needed))));
  }

  private static RelNode without(LogicalJoin join, int parent, ImmutableBitSet used) {
    RexBuilder rex = join.getCluster().getRexBuilder();
    List<RexNode> keys =
        join.getJoinType() == JoinRelType.INNER
            ? KeyPair.of(join).stream().map(pair -> pair.on(1 - parent)).toList()
            : List.of();
    RelNode child =
        visit(
            join.getInput(1 - parent),
            fieldsOf(join, 1 - parent, used).union(RelOptUtil.InputFinder.bits(keys, null)));
    RelNode matched =
        Algebra.filter(
            child,
            keys.stream().map(key -> rex.makeCall(SqlStdOperatorTable.IS_NOT_NULL, key)).toList());
    TableRows dropped = TableRows.of(join.getInput(parent)).orElseThrow();
    List<RexNode> fields = new ArrayList<>(rex.identityProjects(child.getRowType()));
    fields.addAll(
        parent == 0 ? 0 : fields.size(),
        dropped.fields().stream().map(field -> rex.makeNullLiteral(field.getType())).toList());
    String label =
        "No join with " + dropped.scan().table().handle().displayName() + ", by its RELY keys";
    return new Template(
        join.getCluster(),
        join.getRowType(),
        new Template.Text(label, true, sql -> sql.get(0)),
        List.of(Algebra.project(matched, fields)));
  }

  /** Whether each row of the other side meets exactly one row, real or made up, of this one. */
  private static boolean isNeedless(LogicalJoin join, int side) {
    TableRows parent = TableRows.of(join.getInput(side)).orElse(null);
    if (parent == null || relied(parent.scan()).noneMatch(key -> key.references() == null)) {
      return false;
    }
    List<KeyPair> pairs = KeyPair.of(join);
    List<String> parentColumns =
        pairs.stream()
            .map(pair -> physicalName(parent.scan(), parent.overScan(pair.on(side))))
            .toList();
    if (relied(parent.scan())
        .noneMatch(key -> key.references() == null && parentColumns.containsAll(key.columns()))) {
      return false;
    }
    if (join.getJoinType() != JoinRelType.INNER) {
      return join.getJoinType() == (side == 1 ? JoinRelType.LEFT : JoinRelType.RIGHT);
    }
    if (!parent.conditions().isEmpty()
        || pairs.size() != RelOptUtil.conjunctions(join.getCondition()).size()) {
      return false;
    }
    Set<RelNode> children = new HashSet<>();
    Set<List<String>> equalities = new HashSet<>();
    for (int i = 0; i < pairs.size(); i++) {
      KeyOrigin origin =
          new KeyOrigin(join.getInput(1 - side), pairs.get(i).on(1 - side)).deepest();
      if (!(origin.rows() instanceof Scan child)) {
        return false;
      }
      children.add(child);
      equalities.add(List.of(physicalName(child, origin.key()), parentColumns.get(i)));
    }
    UUID parentId = Objects.requireNonNull(parent.scan().table().handle().entry()).id();
    // The same scan twice, through a common table, would mix the keys of two rows.
    return children.size() == 1
        && Plans.nodes(join.getInput(1 - side)).filter(children::contains).count() == 1
        && relied((Scan) children.iterator().next())
            .anyMatch(key -> links(key, parentId).equals(equalities));
  }

  private static Set<List<String>> links(KeyConstraint key, UUID parent) {
    KeyConstraint.Reference reference = key.references();
    return reference == null || !reference.table().equals(parent)
        ? Set.of()
        : IntStream.range(0, key.columns().size())
            .mapToObj(i -> List.of(key.columns().get(i), reference.columns().get(i)))
            .collect(Collectors.toSet());
  }

  /** Keys say nothing of a table's earlier versions. */
  private static Stream<KeyConstraint> relied(Scan scan) {
    TableHandle table = scan.table().handle();
    return table.keys().stream()
        .filter(key -> key.rely() && scan.snapshot().version() == table.table().latest().version());
  }

  /** Empty if the value is not a column. */
  private static String physicalName(Scan scan, RexNode value) {
    StructType columns = scan.snapshot().schema();
    return value instanceof RexInputRef field && field.getIndex() < columns.size()
        ? scan.snapshot().metadata().columnMapping().physicalName(columns.field(field.getIndex()))
        : "";
  }

  private static ImmutableBitSet fieldsOf(LogicalJoin join, int side, ImmutableBitSet fields) {
    int width = join.getLeft().getRowType().getFieldCount();
    return side == 0
        ? fields.intersect(ImmutableBitSet.range(width))
        : fields.except(ImmutableBitSet.range(width)).shift(-width);
  }

  private static ImmutableBitSet all(RelNode node) {
    return ImmutableBitSet.range(node.getRowType().getFieldCount());
  }
}
