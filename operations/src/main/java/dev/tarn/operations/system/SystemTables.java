package dev.tarn.operations.system;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Rights;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.audit.AuditTable;
import dev.tarn.operations.audit.LineageTable;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.catalogs.QueryHistoryTable;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.information.InformationSchema;
import dev.tarn.operations.lifecycle.LifecycleTables;
import dev.tarn.operations.maintenance.MaintenanceTables;
import dev.tarn.operations.workload.WorkloadTables;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Every table of the catalog {@code system}. */
public final class SystemTables {
  private static final List<SystemTable> ALL =
      Stream.of(
              List.of(
                  SystemTable.of(
                      QueryHistoryTable.NAME, QueryHistoryTable.COLUMNS, QueryHistoryTable::rows),
                  new AuditTable(),
                  new LineageTable(),
                  WorkloadTables.SCANS,
                  WorkloadTables.FILTER_HISTORY,
                  LifecycleTables.LIFECYCLE,
                  LifecycleTables.REMOVALS),
              MaintenanceTables.ALL)
          .flatMap(List::stream)
          .toList();

  private SystemTables() {}

  public static List<SystemTable> all() {
    return Stream.concat(ALL.stream(), InformationSchema.of(Access.SYSTEM_CATALOG).stream())
        .toList();
  }

  /** Whether the caller sees all of a table's rows, and not only those that concern them. */
  public static boolean showsAllRows(OperationContext context, ObjectName table) {
    Entry entry = Entries.object(context.lakehouse().metastore(), Namespace.RELATION, table);
    return Rights.of(context).seesAllRows(Securable.of(context, entry));
  }

  public static Optional<SystemTable> find(ObjectName name) {
    return (name.parent().schema().equals(InformationSchema.NAME)
            ? InformationSchema.of(name.parent().catalog())
            : ALL)
        .stream().filter(table -> table.name().equals(name)).findAny();
  }
}
