package dev.tarn.sql.binding;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.access.Rights;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.sql.algebra.Barrier;
import dev.tarn.sql.algebra.Plans;
import dev.tarn.sql.algebra.Scan;
import dev.tarn.sql.algebra.Template;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;

/** Keeps a reader's expressions off the rows that a view hides from them. */
final class ViewBarrier {
  private ViewBarrier() {}

  /** A reader who may read every table under the view has nothing to learn, and gets no barrier. */
  static Bound around(Bound rows, String view, OperationContext operation) {
    RelNode plan = rows.plan();
    if (Access.isAdministrator(operation.user())
        || Plans.nodes(plan).allMatch(node -> node instanceof Project || node instanceof Scan)
        || mayReadAll(plan, operation)) {
      return rows;
    }
    // How many files a condition leaves would tell of the hidden rows.
    operation.reads().withhold();
    StructType fields = Bound.fields(rows.columns());
    Template.Text text =
        new Template.Text(
            "View " + view, true, new Barrier(operation.execution(), fields, Set.of()));
    return Bound.of(
        new Template(plan.getCluster(), plan.getRowType(), text, List.of(plan)), fields);
  }

  /** Files, change feeds and system tables are leaves that say nothing of who may read them. */
  private static boolean mayReadAll(RelNode plan, OperationContext operation) {
    Rights reader = Rights.of(operation.lakehouse().metastore(), operation.user());
    return Plans.nodes(plan)
        .filter(node -> node.getInputs().isEmpty())
        .allMatch(
            leaf -> {
              Entry table = leaf instanceof Scan scan ? scan.table().handle().entry() : null;
              return table != null
                  ? reader.may(Privilege.SELECT, Securable.of(operation, table))
                  : leaf instanceof Template given
                      && Template.CONSTANT_ROWS.contains(given.text().label());
            });
  }
}
