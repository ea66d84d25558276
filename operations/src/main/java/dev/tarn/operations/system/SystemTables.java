package dev.tarn.operations.system;

import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.audit.AuditTable;
import dev.tarn.operations.catalogs.QueryHistoryTable;
import java.util.List;
import java.util.Optional;

/** Every table of the catalog {@code system}. */
public final class SystemTables {
  private static final List<SystemTable> ALL =
      List.of(
          SystemTable.of(
              QueryHistoryTable.NAME, QueryHistoryTable.COLUMNS, QueryHistoryTable::rows),
          new AuditTable());

  private SystemTables() {}

  public static List<SystemTable> all() {
    return ALL;
  }

  public static Optional<SystemTable> find(ObjectName name) {
    return ALL.stream().filter(table -> table.name().equals(name)).findAny();
  }
}
