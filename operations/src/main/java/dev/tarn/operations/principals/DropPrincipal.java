package dev.tarn.operations.principals;

import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.names.Names;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.AccessError;
import dev.tarn.operations.access.Grants;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.jobs.Jobs;
import java.util.Arrays;
import java.util.UUID;

/** Drops a user or group, so that one made later under the same name inherits nothing. */
public final class DropPrincipal {
  /**
   * Marks the owner of what is left behind. Passing it on to the caller would make its views run
   * with the caller's privileges.
   */
  static final String FORMER_OWNER = " (dropped)";

  private DropPrincipal() {}

  public static void run(OperationContext context, Principal.Kind kind, String given) {
    Access.onMetastore(context, Privilege.MANAGE);
    Metastore metastore = context.lakehouse().metastore();
    UUID metastoreId = metastore.id();
    metastore.transact(
        store -> {
          Principals principals = new Principals(store, metastoreId);
          String name = principals.require(kind, given).name();
          if (Principals.isBuiltIn(name)) {
            throw AccessError.BUILT_IN_PRINCIPAL.with(Names.quote(name) + " cannot be dropped.");
          }
          for (Principal member : principals.all()) {
            if (member.groups().contains(name)) {
              Principals.STORED.put(store, metastoreId, member.name(), member.leaving(name));
            }
          }
          Arrays.stream(Namespace.values())
              .flatMap(namespace -> store.all(namespace).stream())
              .filter(entry -> entry.owner().equals(name))
              .toList()
              .forEach(entry -> store.put(entry.withOwner(name + FORMER_OWNER)));
          Jobs.changeOwner(store, name, name + FORMER_OWNER);
          Grants.forget(store, name);
          AccessTokens.removeAll(store, metastoreId, name);
          Principals.STORED.remove(store, metastoreId, name);
          return name;
        });
  }
}
