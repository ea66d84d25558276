package dev.tarn.operations.catalogs;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.metastore.Stamp;
import dev.tarn.model.names.Names;
import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import java.util.List;
import java.util.stream.Stream;

/** Drops a schema. Its tables' files stay for as long as those of any dropped table. */
public final class DropSchema {
  private DropSchema() {}

  public static void run(OperationContext context, SchemaName name, boolean cascade) {
    Access.onSchema(context, Privilege.MANAGE, name);
    Stamp now = Entries.now(context);
    context
        .lakehouse()
        .metastore()
        .transact(
            store -> {
              Entry schema = Entries.schema(store, name);
              List<Entry> contents = contents(store, schema);
              if (!cascade && !contents.isEmpty()) {
                throw CatalogError.SCHEMA_NOT_EMPTY.with(
                    "The schema %s still holds %s. Drop its contents first, or use CASCADE."
                        .formatted(name.quoted(), Names.quote(contents.get(0).name())));
              }
              drop(store, schema, now);
              return schema;
            });
  }

  static List<Entry> contents(MetastoreReader store, Entry schema) {
    return Stream.of(Namespace.RELATION, Namespace.FUNCTION, Namespace.VOLUME)
        .flatMap(kind -> store.list(kind, schema.id()).stream())
        .toList();
  }

  static void drop(MetastoreWriter store, Entry schema, Stamp now) {
    contents(store, schema).forEach(entry -> store.put(entry.dropped(now)));
    store.put(schema.dropped(now));
  }
}
