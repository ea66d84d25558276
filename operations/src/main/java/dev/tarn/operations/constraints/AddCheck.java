package dev.tarn.operations.constraints;

import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.NameRules;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.guards.Guards;
import dev.tarn.operations.tables.AlterTable;
import dev.tarn.operations.tables.KeyRules;
import dev.tarn.operations.tables.StoredExpressions;
import dev.tarn.operations.tables.TableError;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.schema.TableProperties;
import java.util.Map;

/** Adds a CHECK constraint, which the rows already there must meet. NULL does not meet it. */
public final class AddCheck {
  private AddCheck() {}

  public static void run(
      OperationContext context, TableHandle table, String givenName, String condition) {
    String name = NameRules.checked(givenName);
    // Whether it succeeds tells of the rows, and MANAGE gives no data.
    table.require(context, Privilege.SELECT);
    AlterTable.commit(
        context,
        table,
        "ADD CONSTRAINT",
        Map.of("name", name, "expr", condition),
        transaction -> {
          TableMetadata metadata = transaction.metadata();
          Guards.requireLiftable(context, table, "Adding a CHECK constraint");
          KeyRules.requireFreeName(name, metadata, table.keys());
          String sql = StoredExpressions.compileCheck(context, condition, metadata.schema());
          long violations = AlterTable.countViolations(context, transaction, sql);
          if (violations > 0) {
            throw TableError.DELTA_NEW_CHECK_CONSTRAINT_VIOLATION.with(
                "%d rows in %s violate the new CHECK constraint (%s)."
                    .formatted(violations, table.displayName(), condition));
          }
          transaction.updateMetadata(
              metadata.withProperty(TableProperties.CONSTRAINT_PREFIX + name, condition));
        });
  }
}
