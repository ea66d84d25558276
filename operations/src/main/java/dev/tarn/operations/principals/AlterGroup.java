package dev.tarn.operations.principals;

import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.model.names.Names;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.AccessError;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import java.util.List;
import java.util.UUID;

/** Adds users or groups to a group, or takes them out. Doing so twice changes nothing. */
public final class AlterGroup {
  public record Member(Principal.Kind kind, String name) {}

  private AlterGroup() {}

  public static void add(OperationContext context, String group, List<Member> members) {
    change(context, group, members, true);
  }

  public static void remove(OperationContext context, String group, List<Member> members) {
    change(context, group, members, false);
  }

  private static void change(
      OperationContext context, String given, List<Member> members, boolean add) {
    Access.onMetastore(context, Privilege.MANAGE);
    Metastore metastore = context.lakehouse().metastore();
    UUID metastoreId = metastore.id();
    metastore.transact(store -> change(store, metastoreId, given, members, add));
  }

  static String change(
      MetastoreWriter store, UUID metastoreId, String given, List<Member> members, boolean add) {
    Principals principals = new Principals(store, metastoreId);
    String group = principals.require(Principal.Kind.GROUP, given).name();
    for (Member named : members) {
      Principal member = principals.require(named.kind(), named.name());
      if (group.equals(Principals.EVERYONE) || member.name().equals(Principals.EVERYONE)) {
        throw AccessError.BUILT_IN_PRINCIPAL.with(
            "`account users` always holds every user, and is in no other group.");
      }
      if (add && principals.identities(group).contains(member.name())) {
        throw AccessError.GROUP_MEMBERSHIP_CYCLE.with(
            "Adding %s to %s would make a group a member of itself."
                .formatted(Names.quote(member.name()), Names.quote(group)));
      }
      Principal changed = add ? member.joining(group) : member.leaving(group);
      if (!changed.equals(member)) {
        Principals.STORED.put(store, metastoreId, member.name(), changed);
      }
    }
    return group;
  }
}
