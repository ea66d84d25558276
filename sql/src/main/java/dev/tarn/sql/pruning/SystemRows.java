package dev.tarn.sql.pruning;

import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.system.SystemTable;
import dev.tarn.operations.system.SystemTableScan;
import dev.tarn.sql.algebra.CalciteTypes;
import dev.tarn.sql.algebra.Plans;
import dev.tarn.sql.algebra.Template;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.jspecify.annotations.Nullable;

/** A system table in a plan. Its rows are made last, once the filter above them is known. */
public final class SystemRows implements Function<List<String>, String> {
  private final OperationContext operation;
  private final String authority;
  private final SystemTable table;
  private final Predicate filter;
  private @Nullable String sql;

  private SystemRows(
      OperationContext operation, String authority, SystemTable table, Predicate filter) {
    this.operation = operation;
    this.authority = authority;
    this.table = table;
    this.filter = filter;
  }

  /** The rows that the present authority may see. */
  public static RelNode of(RelOptCluster cluster, OperationContext operation, SystemTable table) {
    return new SystemRows(operation, operation.authority(), table, Predicate.TRUE).node(cluster);
  }

  /** Tells a system table of its filter, which stays in the plan. */
  public static RelNode narrow(RelNode node) {
    if (node instanceof LogicalFilter filter
        && filter.getInput() instanceof Template template
        && template.text().sql() instanceof SystemRows all) {
      Predicate wanted =
          new PredicateTranslator(all.operation, all.table.columns())
              .translate(filter.getCondition());
      return Plans.withInput(
          filter,
          0,
          new SystemRows(all.operation, all.authority, all.table, wanted).node(node.getCluster()));
    }
    return node;
  }

  @Override
  public String apply(List<String> noInputs) {
    if (sql == null) {
      sql =
          operation
              .runningAs(authority, () -> SystemTableScan.query(operation, table, filter))
              .sql();
    }
    return sql;
  }

  private RelNode node(RelOptCluster cluster) {
    List<DataType> types = table.columns().fields().stream().map(Field::type).toList();
    return new Template(
        cluster,
        CalciteTypes.row(types),
        new Template.Text(table.name().toString(), true, this),
        List.of());
  }
}
