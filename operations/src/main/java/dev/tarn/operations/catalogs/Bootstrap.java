package dev.tarn.operations.catalogs;

import dev.tarn.model.metastore.CatalogDefinition;
import dev.tarn.model.metastore.Definition;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.metastore.SchemaDefinition;
import dev.tarn.model.metastore.Stamp;
import dev.tarn.model.metastore.ViewDefinition;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.system.SystemTable;
import dev.tarn.operations.system.SystemTables;
import java.util.UUID;

/** Gives a new install its first catalogs, and any install this release's system tables. */
public final class Bootstrap {
  private Bootstrap() {}

  /** Safe to run at every start. A {@code main} that someone dropped or renamed stays away. */
  public static void run(Lakehouse lakehouse) {
    Stamp now = new Stamp(Access.ADMIN, lakehouse.clock().instant());
    lakehouse
        .metastore()
        .transact(
            store -> {
              if (store.find(Namespace.CATALOG, null, Access.SYSTEM_CATALOG).isEmpty()) {
                schema(store, SchemaName.DEFAULT, now);
              }
              return SystemTables.all().stream().map(table -> describe(store, table, now)).toList();
            });
  }

  /** As a view without text: the planner supplies its rows. */
  private static Entry describe(MetastoreWriter store, SystemTable table, Stamp now) {
    ObjectName name = table.name();
    Definition view = new ViewDefinition("", name.parent(), table.columns(), false);
    UUID schema = schema(store, name.parent(), now).id();
    return store
        .find(Namespace.RELATION, schema, name.name())
        .filter(entry -> entry.definition().equals(view))
        .orElseGet(
            () ->
                Entries.create(
                    store,
                    Entry.create(UUID.randomUUID(), schema, name.name(), view, now),
                    IfExists.REPLACE));
  }

  private static Entry schema(MetastoreWriter store, SchemaName name, Stamp now) {
    Entry catalog =
        Entry.create(UUID.randomUUID(), null, name.catalog(), new CatalogDefinition(), now);
    UUID parent = Entries.create(store, catalog, IfExists.SKIP).id();
    // Not claimed as a user's is, since one of the names is reserved.
    Entry schema =
        store
            .find(Namespace.SCHEMA, parent, name.schema())
            .orElseGet(
                () ->
                    Entry.create(
                        UUID.randomUUID(), parent, name.schema(), new SchemaDefinition(), now));
    store.put(schema);
    return schema;
  }
}
