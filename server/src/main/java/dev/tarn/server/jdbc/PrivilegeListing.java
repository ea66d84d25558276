package dev.tarn.server.jdbc;

import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.access.Rights;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.access.ShowGrants;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Rows;
import dev.tarn.server.jdbc.CatalogWalk.Found;
import java.util.List;

/** The grants on tables as JDBC lists them. */
final class PrivilegeListing {
  private PrivilegeListing() {}

  static Rows of(OperationContext context, List<Found> tables) {
    Sheet sheet =
        new Sheet("TABLE_CAT TABLE_SCHEM TABLE_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE");
    Rights caller = Rights.of(context);
    for (Found table : tables) {
      SchemaName schema = table.name().parent();
      Securable on = Securable.of(context, table.entry());
      for (ShowGrants.Row row : ShowGrants.visible(context.lakehouse().metastore(), caller, on)) {
        sheet.add(
            schema.catalog(),
            schema.schema(),
            on.name(),
            row.grantor(),
            row.principal(),
            row.privilege().label(),
            "NO");
      }
    }
    return sheet.orderedBy("TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME", "PRIVILEGE");
  }
}
