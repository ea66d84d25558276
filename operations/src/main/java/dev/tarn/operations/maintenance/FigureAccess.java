package dev.tarn.operations.maintenance;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.access.Rights;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.guards.Guards;
import dev.tarn.operations.system.SystemTables;
import dev.tarn.operations.tables.TableHandle;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/**
 * Whose figures a caller may see. Counts of files, bytes and rows tell of rows, so they are for
 * those who may read a table and are under no row filter or mask on it.
 */
public final class FigureAccess {
  private final OperationContext context;
  private final Rights rights;
  private final boolean everyTable;
  private final Map<UUID, Boolean> known = new HashMap<>();

  public FigureAccess(OperationContext context) {
    this(context, Access.isAdministrator(context.authority()));
  }

  private FigureAccess(OperationContext context, boolean everyTable) {
    this.context = context;
    this.everyTable = everyTable;
    rights = Rights.of(context);
  }

  /** For the rows of a system table, a grant on which covers every table, gone ones too. */
  static FigureAccess through(OperationContext context, ObjectName systemTable) {
    return new FigureAccess(context, SystemTables.showsAllRows(context, systemTable));
  }

  public boolean allows(UUID table) {
    return known.computeIfAbsent(
        table, id -> context.lakehouse().metastore().get(id).map(this::mayRead).orElse(everyTable));
  }

  private boolean mayRead(Entry table) {
    Securable securable = Securable.of(context, table);
    if (!everyTable && !rights.may(Privilege.SELECT, securable)) {
      return false;
    }
    Lakehouse lakehouse = context.lakehouse();
    try {
      return !Guards.restricts(
          context,
          new TableHandle(
              Entries.nameOf(lakehouse.metastore(), table), table, Scopes.delta(lakehouse, table)));
    } catch (TarnException unreadable) {
      return false;
    }
  }
}
