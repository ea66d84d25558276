package dev.tarn.operations.catalogs;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.SchemaDefinition;
import dev.tarn.model.metastore.Stamp;
import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import java.util.UUID;

/** Creates a schema. */
public final class CreateSchema {
  private CreateSchema() {}

  public static Entry run(OperationContext context, SchemaName name, Details details) {
    Access.onSchema(context, Privilege.CREATE, name);
    Stamp now = Entries.now(context);
    return context
        .lakehouse()
        .metastore()
        .transact(
            store -> {
              UUID catalog = Entries.catalog(store, name.catalog()).id();
              Entry schema =
                  Entry.create(
                      UUID.randomUUID(), catalog, name.schema(), new SchemaDefinition(), now);
              return Entries.claim(store, details.applyTo(schema));
            });
  }
}
