package dev.tarn.operations.principals;

import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.names.Names;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.AccessError;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Creates a user or a group. */
public final class CreatePrincipal {
  private static final int MAX_LENGTH = 200;

  private CreatePrincipal() {}

  public static Principal run(OperationContext context, Principal.Kind kind, String name) {
    return run(context, kind, name, List.of());
  }

  /**
   * @param members a group's first
   */
  public static Principal run(
      OperationContext context, Principal.Kind kind, String name, List<AlterGroup.Member> members) {
    Access.onMetastore(context, Privilege.MANAGE);
    long now = context.lakehouse().clock().millis();
    Principal principal = new Principal(checked(name), kind, List.of(), context.user(), now);
    Metastore metastore = context.lakehouse().metastore();
    UUID metastoreId = metastore.id();
    return metastore.transact(
        store -> {
          Optional<Principal> holder = new Principals(store, metastoreId).find(name);
          if (holder.isPresent()) {
            throw AccessError.PRINCIPAL_ALREADY_EXISTS.with(
                "The %s %s already exists."
                    .formatted(
                        Names.fold(holder.get().kind().name()), Names.quote(principal.name())));
          }
          Principals.STORED.put(store, metastoreId, principal.name(), principal);
          if (!members.isEmpty()) {
            AlterGroup.change(store, metastoreId, name, members, true);
          }
          return principal;
        });
  }

  private static String checked(String name) {
    String folded = Names.fold(name);
    if (folded.isEmpty() || folded.length() > MAX_LENGTH) {
      throw AccessError.INVALID_PRINCIPAL_NAME.with(
          "A name must have 1 to %d characters, not %d.".formatted(MAX_LENGTH, folded.length()));
    }
    if (!folded.matches("\\P{C}*") || !folded.equals(folded.strip())) {
      throw AccessError.INVALID_PRINCIPAL_NAME.with(
          Names.quote(name)
              + " may not hold an invisible character, nor start or end with a space.");
    }
    if (folded.equals(Access.SYSTEM) || folded.endsWith(DropPrincipal.FORMER_OWNER)) {
      throw AccessError.INVALID_PRINCIPAL_NAME.with(
          "The name " + Names.quote(name) + " is reserved.");
    }
    return folded;
  }
}
