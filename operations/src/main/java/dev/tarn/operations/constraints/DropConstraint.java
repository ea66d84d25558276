package dev.tarn.operations.constraints;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.KeyConstraint;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.model.metastore.TableDefinition;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.names.Names;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.tables.AlterTable;
import dev.tarn.operations.tables.KeyRules;
import dev.tarn.operations.tables.TableError;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.schema.TableProperties;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** Drops a CHECK constraint, a primary key or a foreign key. */
public final class DropConstraint {
  /**
   * @param cascade whether a primary key takes with it the foreign keys that refer to it
   */
  public record Options(boolean ifExists, boolean cascade) {}

  private DropConstraint() {}

  public static void named(
      OperationContext context, TableHandle table, String givenName, Options options) {
    String name = Names.fold(givenName);
    String property = TableProperties.CONSTRAINT_PREFIX + name;
    if (table.table().latest().properties().containsKey(property)) {
      AlterTable.commit(
          context,
          table,
          "DROP CONSTRAINT",
          Map.of("name", name),
          transaction ->
              transaction.updateMetadata(transaction.metadata().withProperty(property, null)));
      return;
    }
    Optional<KeyConstraint> key =
        table.keys().stream().filter(found -> found.name().equals(name)).findAny();
    drop(context, table, key, "constraint " + Names.quote(name), options);
  }

  public static void primaryKey(OperationContext context, TableHandle table, Options options) {
    drop(context, table, KeyRules.primary(table.keys()), "primary key", options);
  }

  public static void foreignKey(
      OperationContext context, TableHandle table, List<String> columns, Options options) {
    TableMetadata metadata = table.table().latest().metadata();
    Set<String> physical =
        columns.stream()
            .map(column -> metadata.physicalPath(ColumnPath.of(column)).get(0))
            .collect(Collectors.toSet());
    Optional<KeyConstraint> key =
        table.keys().stream()
            .filter(
                found -> found.references() != null && Set.copyOf(found.columns()).equals(physical))
            .findFirst();
    drop(context, table, key, "foreign key on " + columns, options);
  }

  private static void drop(
      OperationContext context,
      TableHandle table,
      Optional<KeyConstraint> found,
      String shown,
      Options options) {
    table.require(context, Privilege.MANAGE);
    if (found.isEmpty()) {
      if (options.ifExists()) {
        return;
      }
      throw TableError.DELTA_CONSTRAINT_DOES_NOT_EXIST.with(
          "%s has no %s.".formatted(table.displayName(), shown));
    }
    KeyConstraint key = found.get();
    AlterTable.changeEntry(
        context,
        table,
        (store, definition) -> {
          if (key.references() == null) {
            dropReferences(context, store, table.id(), options);
          }
          // Read again, because a foreign key of the table's own may just have gone.
          TableDefinition now = (TableDefinition) store.get(table.id()).orElseThrow().definition();
          return now.withKeys(now.keys().stream().filter(other -> !other.equals(key)).toList());
        });
  }

  private static void dropReferences(
      OperationContext context, MetastoreWriter store, UUID table, Options options) {
    for (Entry child : KeyRules.referring(store, table)) {
      if (!options.cascade() && !child.isDropped()) {
        throw TableError.KEY_CONSTRAINT_IN_USE.with(
            "A foreign key of %s refers to this primary key. Drop that first, or use CASCADE."
                .formatted(Access.mention(context, child)));
      }
    }
    KeyRules.dropReferencesTo(store, table);
  }
}
