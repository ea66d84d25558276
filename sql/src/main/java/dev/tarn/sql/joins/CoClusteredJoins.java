package dev.tarn.sql.joins;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.StructType;
import dev.tarn.model.types.TypedValue;
import dev.tarn.model.types.ValueOrder;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Query;
import dev.tarn.sql.algebra.Algebra;
import dev.tarn.sql.algebra.CalciteTypes;
import dev.tarn.sql.algebra.ConstantOperator;
import dev.tarn.sql.algebra.Plans;
import dev.tarn.sql.algebra.Scan;
import dev.tarn.sql.algebra.TableRows;
import dev.tarn.sql.algebra.Template;
import dev.tarn.sql.functions.Expr;
import dev.tarn.sql.pruning.PredicateTranslator;
import dev.tarn.sql.pruning.TypedColumnPath;
import dev.tarn.sql.writing.PlanWriter;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.statistics.FileStatistics;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/**
 * Joins two tables box by box where their files are laid out by the join's keys, so that only one
 * box's rows are hashed at a time. The boxes come from the files' statistics, so the two tables'
 * own boxes need not agree.
 */
public record CoClusteredJoins(OperationContext operation) {
  /** A setting: the rows of the smaller side that a box should hold. */
  public static final String BOX_ROWS = "tarn.join.rowsPerBox";

  private static final long DEFAULT_BOX_ROWS = 200_000;
  private static final int MIN_BOXES = 4;
  private static final int MAX_BOXES = 256;
  private static final int HASHED_ROW_BYTES = 100;

  /** Files that reach into several boxes are opened for each; this bounds the bytes opened. */
  private static final double MAX_REREAD = 2;

  /** One side of the join and its key columns. */
  private record Side(TableRows rows, List<RexNode> keys, List<TypedColumnPath> columns) {}

  /** Rewrites from the top down, so that each box also does what stands just above its join. */
  public RelNode apply(RelNode node) {
    return boxed(node).orElseGet(() -> Plans.withInputs(node, this::apply));
  }

  private Optional<RelNode> boxed(RelNode node) {
    Optional<PartialAggregate> aggregate =
        node instanceof LogicalAggregate whole ? PartialAggregate.of(whole) : Optional.empty();
    RelNode rows = aggregate.isPresent() ? node.getInput(0) : node;
    RelNode below = rows;
    while (below instanceof LogicalFilter
        || (below instanceof LogicalProject project && !project.containsOver())) {
      below = below.getInput(0);
    }
    if (!(below instanceof LogicalJoin join)) {
      return Optional.empty();
    }
    List<Side> sides = sides(join);
    long hashed = sides.stream().mapToLong(side -> side.rows().scan().rows()).min().orElse(0);
    // Without an aggregate the joined rows are kept until the last box, which pays only if the
    // plain join would spill.
    boolean pays =
        aggregate.isPresent()
            || operation.settings().containsKey(BOX_ROWS)
            || hashed * HASHED_ROW_BYTES > operation.lakehouse().settings().memoryLimitBytes();
    long wanted = Math.min(hashed / boxRows(), MAX_BOXES);
    if (!pays || wanted < MIN_BOXES || !isRepeatable(node)) {
      return Optional.empty();
    }
    List<JoinBox> boxes = boxes(sides, (int) wanted);
    Function<JoinBox, String> part =
        box -> {
          String sql =
              new PlanWriter(operation)
                  .write(
                      Plans.rewrite(
                          rows, each -> each.equals(join) ? joinWithin(box, join, sides) : each));
          return aggregate.map(split -> split.part(sql)).orElse(sql);
        };
    Function<List<String>, String> sql =
        unused -> {
          String parts =
              boxes.stream().map(part).map(this::run).collect(Collectors.joining(" UNION ALL "));
          return aggregate.map(split -> split.combined(parts)).orElse(parts);
        };
    Template.Text text =
        new Template.Text("Co-clustered join in " + boxes.size() + " boxes", true, sql);
    return boxes.size() < MIN_BOXES
        ? Optional.empty()
        : Optional.of(new Template(node.getCluster(), node.getRowType(), text, List.of(node)));
  }

  /** One statement for each box: within one, the executor would build every hash table first. */
  private String run(String box) {
    return operation.execution().materialize(new Query(box, StructType.of())).sql();
  }

  private static boolean isRepeatable(RelNode plan) {
    return Plans.isDeterministic(plan)
        && Plans.standsAlone(plan)
        && Plans.nodes(plan).flatMap(Plans::subqueries).findAny().isEmpty();
  }

  private long boxRows() {
    String value = operation.settings().getOrDefault(BOX_ROWS, Long.toString(DEFAULT_BOX_ROWS));
    if (!value.matches("[1-9]\\d{0,17}")) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "The setting " + BOX_ROWS + " must be a whole number above 0, not '" + value + "'.");
    }
    return Long.parseLong(value);
  }

  /** Both sides, or none if they are not tables joined on columns. */
  private List<Side> sides(LogicalJoin join) {
    List<Side> sides =
        join.getInputs().stream()
            .flatMap(input -> TableRows.of(input).stream())
            .map(rows -> new Side(rows, new ArrayList<>(), new ArrayList<>()))
            .toList();
    for (KeyPair pair : sides.size() == 2 ? KeyPair.of(join) : List.<KeyPair>of()) {
      List<RexNode> keys =
          List.of(
              sides.get(0).rows().overScan(pair.left()),
              sides.get(1).rows().overScan(pair.right()));
      TypedColumnPath left = column(sides.get(0), keys.get(0));
      TypedColumnPath right = column(sides.get(1), keys.get(1));
      if (left != null
          && right != null
          && left.type().equals(right.type())
          && !left.type().isFloating()) {
        for (int i = 0; i < 2; i++) {
          sides.get(i).keys().add(keys.get(i));
          sides.get(i).columns().add(i == 0 ? left : right);
        }
      }
    }
    return sides.size() == 2 && !sides.get(0).keys().isEmpty() ? sides : List.of();
  }

  private @Nullable TypedColumnPath column(Side side, RexNode key) {
    return new PredicateTranslator(operation, side.rows().scan().snapshot().schema()).column(key);
  }

  /** Halves the largest box until there are enough, or too much would be read twice. */
  private static List<JoinBox> boxes(List<Side> sides, int wanted) {
    List<JoinBox.Extent> files = new ArrayList<>();
    for (int i = 0; i < sides.size(); i++) {
      Scan scan = sides.get(i).rows().scan();
      for (DataFile file : scan.files()) {
        FileStatistics statistics = scan.snapshot().statistics(file);
        files.add(
            new JoinBox.Extent(
                i,
                file,
                sides.get(i).columns().stream()
                    .map(column -> statistics.range(column.path()))
                    .toList()));
      }
    }
    JoinBox whole = JoinBox.whole(sides.get(0).keys().size(), files);
    PriorityQueue<JoinBox> open =
        new PriorityQueue<>(Comparator.comparingLong(JoinBox::bytes).reversed());
    open.add(whole);
    List<JoinBox> boxes = new ArrayList<>();
    double spare = (MAX_REREAD - 1) * (double) whole.bytes();
    while (!open.isEmpty()) {
      JoinBox box = open.remove();
      List<JoinBox> halves = boxes.size() + open.size() + 1 < wanted ? box.halves() : List.of();
      long reread = halves.stream().mapToLong(JoinBox::bytes).sum() - box.bytes();
      if (halves.isEmpty() || reread > spare) {
        boxes.add(box);
      } else {
        spare -= (double) reread;
        open.addAll(halves);
      }
    }
    return boxes;
  }

  private static RelNode joinWithin(JoinBox box, LogicalJoin join, List<Side> sides) {
    return join.copy(
        join.getTraitSet(), List.of(within(box, 0, sides.get(0)), within(box, 1, sides.get(1))));
  }

  private static RelNode within(JoinBox box, int position, Side side) {
    List<JoinBox.Extent> extents = box.side(position);
    RexBuilder rex = side.rows().top().getCluster().getRexBuilder();
    List<RexNode> conditions = new ArrayList<>();
    for (int i = 0; i < side.keys().size(); i++) {
      int key = i;
      List<ColumnRange> ranges = extents.stream().map(extent -> extent.ranges().get(key)).toList();
      boolean nulls = ranges.stream().anyMatch(ColumnRange::mayHaveNulls);
      RexNode value = side.keys().get(i);
      DataType type = side.columns().get(i).type();
      Object low = box.above().get(i);
      Object high = box.upTo().get(i);
      if (low != null
          && (nulls
              || !ranges.stream()
                  .map(ColumnRange::min)
                  .allMatch(min -> min != null && ValueOrder.compare(min, low) > 0))) {
        conditions.add(
            rex.makeCall(SqlStdOperatorTable.GREATER_THAN, value, constant(rex, type, low)));
      }
      if (high != null
          && !ranges.stream()
              .map(ColumnRange::max)
              .allMatch(max -> max != null && ValueOrder.compare(max, high) <= 0)) {
        RexNode upTo =
            rex.makeCall(SqlStdOperatorTable.LESS_THAN_OR_EQUAL, value, constant(rex, type, high));
        conditions.add(
            nulls && low == null
                ? rex.makeCall(
                    SqlStdOperatorTable.OR, upTo, rex.makeCall(SqlStdOperatorTable.IS_NULL, value))
                : upTo);
      }
    }
    Set<DataFile> files = Collections.newSetFromMap(new IdentityHashMap<>());
    extents.forEach(extent -> files.add(extent.file()));
    return side.rows()
        .over(Algebra.filter(side.rows().scan().keeping("its box", files::contains), conditions));
  }

  private static RexNode constant(RexBuilder rex, DataType type, Object value) {
    // These plans are only written, never compared, so the operators need no ids of their own.
    return rex.makeCall(
        CalciteTypes.of(type),
        new ConstantOperator(-1, Expr.of(new TypedValue(type, value))),
        List.of());
  }
}
