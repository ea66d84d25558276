package dev.tarn.operations.tables;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.metastore.Stamp;
import dev.tarn.model.metastore.TableDefinition;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.CatalogError;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.OperationContext;
import java.util.Comparator;
import java.util.UUID;
import java.util.function.BiPredicate;

/** Brings back a dropped table, under the name that it had. */
public final class UndropTable {
  private UndropTable() {}

  /** The table of this name that was dropped last. */
  public static Entry byName(OperationContext context, ObjectName name) {
    Access.find(context, Privilege.BROWSE, Namespace.RELATION, name);
    return run(context, name.quoted(), (store, entry) -> Entries.nameOf(store, entry).equals(name));
  }

  public static Entry byId(OperationContext context, String id) {
    return run(
        context,
        "with the id '" + id + "'",
        (store, entry) -> entry.id().toString().equalsIgnoreCase(id));
  }

  private static Entry run(
      OperationContext context, String shown, BiPredicate<MetastoreReader, Entry> wanted) {
    Access.onMetastore(context, Privilege.BROWSE);
    Stamp now = Entries.now(context);
    return context
        .lakehouse()
        .metastore()
        .transact(
            store -> {
              Entry entry =
                  DroppedTables.all(context, store).stream()
                      .filter(dropped -> wanted.test(store, dropped))
                      // The caller's own, though another's of that name was dropped later.
                      .sorted(
                          Comparator.comparing(
                              dropped -> !Access.may(context, Privilege.MANAGE, dropped)))
                      .findFirst()
                      .orElseThrow(
                          () ->
                              CatalogError.TABLE_OR_VIEW_NOT_FOUND.with(
                                  "No table %s was dropped in the last %d days."
                                      .formatted(shown, DroppedTables.RETENTION.toDays())));
              ObjectName name = Entries.nameOf(store, entry);
              Access.require(context, Privilege.MANAGE, entry);
              Access.onObject(context, Privilege.CREATE, name);
              TableDefinition table = TableLookup.definition(name, entry);
              if (!table.managed()) {
                TableFolders.requireUnclaimed(context, store, table.folder());
              }
              UUID schema = Entries.schema(store, name.parent()).id();
              return Entries.claim(store, entry.movedTo(schema, entry.name()).updated(now));
            });
  }
}
