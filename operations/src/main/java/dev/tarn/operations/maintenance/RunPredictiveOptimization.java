package dev.tarn.operations.maintenance;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.access.SecurableType;
import dev.tarn.operations.advice.Surveys;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.policies.maintenance.Decision;
import java.util.ArrayList;
import java.util.List;

/** One pass now. It waits for no budget, quiet window or back-off. */
public final class RunPredictiveOptimization {
  /** A decision about a table. */
  public record Row(ObjectName table, Decision decision) {}

  private RunPredictiveOptimization() {}

  /**
   * Works, as the server, on those tables in the scope that the caller may modify or manage. A
   * table that is named must be one of them.
   */
  public static List<Row> run(
      OperationContext context, Contexts contexts, Securable scope, boolean dryRun) {
    if (scope.type() == SecurableType.TABLE) {
      Access.require(context, Privilege.ALTER, scope);
    }
    Lakehouse lakehouse = context.lakehouse();
    TablePass.Setup setup =
        new TablePass.Setup(
            lakehouse,
            contexts,
            context.cancellation(),
            MaintenanceKinds.ALL,
            dryRun ? Occasion.DRY_RUN : Occasion.REQUESTED,
            context.user());
    FigureAccess figures = new FigureAccess(context);
    List<Row> rows = new ArrayList<>();
    for (Entry listed : Scopes.tables(lakehouse.metastore(), scope)) {
      context.cancellation().check();
      Entry table = lakehouse.metastore().get(listed.id()).orElse(null);
      if (table == null || table.isDropped() || !Access.may(context, Privilege.ALTER, table)) {
        continue;
      }
      ObjectName name = Entries.nameOf(lakehouse.metastore(), table);
      List<Decision> decisions =
          dryRun
              ? decideAll(new TablePass(setup, table), false)
              : Turns.take(
                  lakehouse, table.id(), context.cancellation(), () -> maintain(setup, table));
      for (Decision decision : decisions) {
        rows.add(new Row(name, figures.allows(table.id()) ? decision : decision.withoutFigures()));
      }
    }
    return rows;
  }

  private static List<Decision> maintain(TablePass.Setup setup, Entry table) {
    TablePass pass = new TablePass(setup, table);
    pass.ledger().recover();
    pass.ledger().measure(ActionHistory.SCANS_COMPARED);
    Surveys.refresh(setup.contexts(), setup.lakehouse(), table, Surveys.Effort.QUICK);
    List<Decision> decisions = decideAll(pass, true);
    pass.ledger().save();
    Surveys.refresh(setup.contexts(), setup.lakehouse(), table, Surveys.Effort.THOROUGH);
    return decisions;
  }

  private static List<Decision> decideAll(TablePass pass, boolean act) {
    List<Decision> decisions = new ArrayList<>();
    pass.types()
        .forEach(type -> pass.decide(type, TablePass.Gate.OPEN, act).ifPresent(decisions::add));
    return decisions;
  }
}
