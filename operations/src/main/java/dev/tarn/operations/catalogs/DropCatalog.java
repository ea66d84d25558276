package dev.tarn.operations.catalogs;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.metastore.Stamp;
import dev.tarn.model.names.Names;
import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;

/** Drops a catalog. An empty {@code default} schema does not stand in the way. */
public final class DropCatalog {
  private DropCatalog() {}

  public static void run(OperationContext context, String name, boolean cascade) {
    Access.onCatalog(context, Privilege.MANAGE, name);
    Stamp now = Entries.now(context);
    context
        .lakehouse()
        .metastore()
        .transact(
            store -> {
              Entry catalog = Entries.catalog(store, name);
              for (Entry schema : store.list(Namespace.SCHEMA, catalog.id())) {
                if (!cascade && !isUnusedDefault(store, schema)) {
                  throw CatalogError.CATALOG_NOT_EMPTY.with(
                      "The catalog %s still holds the schema %s. Drop it first, or use CASCADE."
                          .formatted(Names.quote(catalog.name()), Names.quote(schema.name())));
                }
                DropSchema.drop(store, schema, now);
              }
              store.put(catalog.dropped(now));
              return catalog;
            });
  }

  private static boolean isUnusedDefault(MetastoreReader store, Entry schema) {
    return schema.name().equals(SchemaName.DEFAULT.schema())
        && DropSchema.contents(store, schema).isEmpty();
  }
}
