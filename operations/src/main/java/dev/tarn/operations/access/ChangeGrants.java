package dev.tarn.operations.access;

import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.ViewDefinition;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.principals.Principals;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** GRANT and REVOKE. All the changes of one call are made, or none. */
public final class ChangeGrants {
  /** What is removed goes first. Removing ALL PRIVILEGES removes each that it stands for too. */
  public record Change(String principal, Set<Privilege> add, Set<Privilege> remove) {}

  private ChangeGrants() {}

  public static void run(OperationContext context, Securable on, List<Change> changes) {
    Access.requireHeld(context, Privilege.MANAGE, on, on.fullName());
    Metastore metastore = context.lakehouse().metastore();
    UUID metastoreId = metastore.id();
    metastore.transact(
        store -> {
          Principals principals = new Principals(store, metastoreId);
          for (Change change : changes) {
            change.add().forEach(privilege -> requireApplicable(store, privilege, on));
            change.remove().forEach(privilege -> requireApplicable(store, privilege, on));
            String principal = principals.require(change.principal()).name();
            Map<Privilege, String> held = new HashMap<>(Grants.of(store, on, principal));
            held.keySet().removeAll(change.remove());
            if (change.remove().contains(Privilege.ALL_PRIVILEGES)) {
              held.keySet().removeIf(Privilege::isPartOfAll);
            }
            change.add().forEach(privilege -> held.putIfAbsent(privilege, context.user()));
            Grants.put(store, on, new Grant(principal, held));
          }
          return changes;
        });
  }

  private static void requireApplicable(MetastoreReader store, Privilege privilege, Securable on) {
    if (!applies(store, privilege, on)) {
      throw AccessError.PRIVILEGE_NOT_APPLICABLE_TO_ENTITY.with(
          "%s does not apply to %s, which takes %s."
              .formatted(
                  privilege.label(),
                  on.described(),
                  Arrays.stream(Privilege.values())
                      .filter(other -> applies(store, other, on))
                      .map(Privilege::label)
                      .collect(Collectors.joining(", "))));
    }
  }

  private static boolean applies(MetastoreReader store, Privilege privilege, Securable on) {
    boolean changesView =
        privilege == Privilege.MODIFY
            && store
                .get(on.id())
                .filter(it -> it.definition() instanceof ViewDefinition)
                .isPresent();
    boolean changesBuiltIn =
        on.isBuiltIn() && privilege.changes() && privilege != Privilege.ALL_PRIVILEGES;
    return privilege.isGrantableOn(on.type()) && !changesView && !changesBuiltIn;
  }
}
