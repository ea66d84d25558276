package dev.tarn.operations.lifecycle;

import dev.tarn.operations.audit.AuditLog;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.layout.LayoutRecords;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.workload.Workloads;
import dev.tarn.policies.lifecycle.QueryRedaction;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Removes rows' values from all that the server keeps about a table beside its data and its log.
 */
final class ForgetValues {
  private ForgetValues() {}

  static void run(OperationContext context, TableHandle table) {
    Lakehouse lakehouse = context.lakehouse();
    LayoutRecords.forget(table.table());
    Workloads.forgetValues(context, table.id());
    // The audit log knows the statements that came by a view; only their text
    // tells of those that failed or read nothing.
    Set<UUID> statements = AuditLog.statementsOn(lakehouse, table.id());
    Pattern name =
        QueryRedaction.mentionOf(
            Stream.concat(
                    Stream.of(table.catalogName().name()),
                    FormerName.of(lakehouse.metastore(), table.id()))
                .toList());
    String folder = table.location().toString();
    lakehouse
        .metastore()
        .redact(
            query ->
                statements.contains(query.id())
                        || name.matcher(query.text()).find()
                        || query.text().contains(folder)
                    ? QueryRedaction.withoutValues(query)
                    : query);
  }
}
