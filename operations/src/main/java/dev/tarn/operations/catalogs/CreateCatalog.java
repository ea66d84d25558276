package dev.tarn.operations.catalogs;

import dev.tarn.model.metastore.CatalogDefinition;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.SchemaDefinition;
import dev.tarn.model.metastore.Stamp;
import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import java.util.UUID;

/** Creates a catalog. */
public final class CreateCatalog {
  private CreateCatalog() {}

  /** Creates it empty, as Unity Catalog's REST API does. */
  public static Entry run(OperationContext context, String name, Details details) {
    return create(context, name, details, false);
  }

  /** Creates it with a schema called {@code default}, as Databricks SQL does. */
  public static Entry withDefaultSchema(OperationContext context, String name, Details details) {
    return create(context, name, details, true);
  }

  private static Entry create(
      OperationContext context, String name, Details details, boolean defaultSchema) {
    Access.onMetastore(context, Privilege.CREATE);
    Stamp now = Entries.now(context);
    Entry catalog = Entry.create(UUID.randomUUID(), null, name, new CatalogDefinition(), now);
    return context
        .lakehouse()
        .metastore()
        .transact(
            store -> {
              Entry created = Entries.claim(store, details.applyTo(catalog));
              if (defaultSchema) {
                String schema = SchemaName.DEFAULT.schema();
                store.put(
                    Entry.create(
                        UUID.randomUUID(), created.id(), schema, new SchemaDefinition(), now));
              }
              return created;
            });
  }
}
