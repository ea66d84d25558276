package dev.tarn.operations.principals;

import dev.tarn.model.names.Names;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.access.Rights;
import dev.tarn.operations.context.OperationContext;
import java.util.List;

/** Lists users and groups. Every user sees their names, as anyone may have something to grant. */
public final class ListPrincipals {
  /**
   * @param direct false if it is a member only through another group
   */
  public record Membership(Principal principal, boolean direct) {}

  private ListPrincipals() {}

  public static List<Principal> all(OperationContext context, Principal.Kind kind) {
    Access.onMetastore(context, Privilege.BROWSE);
    return principals(context).all().stream().filter(found -> found.kind() == kind).toList();
  }

  /** For the member, and for the metastore's managers. */
  public static List<Membership> groupsOf(
      OperationContext context, Principal.Kind kind, String name) {
    requireOwnOrManager(context, name);
    Principals principals = principals(context);
    Principal member = principals.require(kind, name);
    return principals.groupsOf(name).stream()
        .sorted()
        .map(group -> new Membership(principals.require(group), isDirect(member, group)))
        .toList();
  }

  /** For the group's members, and for the metastore's managers. */
  public static List<Membership> membersOf(OperationContext context, String name) {
    requireOwnOrManager(context, name);
    Principals principals = principals(context);
    String group = principals.require(Principal.Kind.GROUP, name).name();
    return principals.all().stream()
        .filter(member -> principals.groupsOf(member.name()).contains(group))
        .map(member -> new Membership(member, isDirect(member, group)))
        .toList();
  }

  private static boolean isDirect(Principal member, String group) {
    return group.equals(Principals.EVERYONE) || member.groups().contains(group);
  }

  private static void requireOwnOrManager(OperationContext context, String name) {
    if (!Rights.of(context).actsAs(Names.fold(name))) {
      Access.onMetastore(context, Privilege.MANAGE);
    }
  }

  private static Principals principals(OperationContext context) {
    return Principals.of(context.lakehouse().metastore());
  }
}
