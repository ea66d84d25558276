package dev.tarn.operations.access;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.names.Names;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.OperationContext;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The checks that every operation passes; {@link Rights} holds the rule. A check by name fails too
 * if there is no such object, but only a caller who may look where it would be is told so.
 */
public final class Access {
  /** The first user, who may do everything. */
  public static final String ADMIN = "admin";

  /** The server itself, as when it maintains tables. It may do everything, and cannot sign in. */
  public static final String SYSTEM = "system";

  /** The catalog that Tarn fills by itself, and that no one may change. */
  public static final String SYSTEM_CATALOG = "system";

  static final String INFORMATION_SCHEMA = "information_schema";

  private Access() {}

  public static boolean isAdministrator(String user) {
    return user.equals(ADMIN) || user.equals(SYSTEM);
  }

  public static void require(OperationContext context, Privilege needed, Securable on) {
    if (needed.changes() && on.isBuiltIn()) {
      throw readOnly(needed, on.path().get(1).name(), on.fullName());
    }
    requireHeld(context, needed, on, on.fullName());
  }

  public static void require(OperationContext context, Privilege needed, Entry entry) {
    require(context, needed, Securable.of(context, entry));
  }

  public static boolean may(OperationContext context, Privilege needed, Entry entry) {
    return Rights.of(context).may(needed, Securable.of(context, entry));
  }

  /** A filter for one listing: whether the caller may see an entry. */
  public static Predicate<Entry> visible(OperationContext context) {
    if (isAdministrator(context.authority())) {
      return entry -> true;
    }
    Rights rights = Rights.of(context);
    return entry -> rights.sees(Securable.of(context, entry));
  }

  /** For an error that mentions an entry in passing: its kind, and its name if it may be seen. */
  public static String mention(OperationContext context, Entry entry) {
    Securable on = Securable.of(context, entry);
    String kind = (entry.isDropped() ? "dropped " : "") + Names.fold(on.type().label());
    return hinted(context).test(entry) ? "the " + kind + " " + on.quoted() : "another's " + kind;
  }

  public static void onMetastore(OperationContext context, Privilege needed) {
    require(
        context,
        needed == Privilege.CREATE ? Privilege.CREATE_CATALOG : needed,
        Securable.metastore(context));
  }

  public static void onCatalog(OperationContext context, Privilege needed, String catalog) {
    if (needed == Privilege.CREATE) {
      onMetastore(context, needed);
    } else {
      catalog(context, needed, catalog);
    }
  }

  public static void onSchema(OperationContext context, Privilege needed, SchemaName schema) {
    if (needed == Privilege.CREATE) {
      catalog(context, Privilege.CREATE_SCHEMA, schema.catalog());
    } else {
      schema(context, needed, schema);
    }
  }

  /** A table or a view. */
  public static void onObject(OperationContext context, Privilege needed, ObjectName name) {
    if (needed == Privilege.CREATE) {
      schema(context, Privilege.CREATE_TABLE, name.parent());
    } else {
      object(context, needed, Namespace.RELATION, name);
    }
  }

  /** The location itself. For the files under it, see {@code LocationAccess}. */
  public static void onLocation(OperationContext context, Privilege needed, String location) {
    switch (needed) {
      case CREATE -> onMetastore(context, Privilege.CREATE_EXTERNAL_LOCATION);
      case SELECT -> location(context, Privilege.READ_FILES, location);
      case MODIFY -> location(context, Privilege.WRITE_FILES, location);
      default -> location(context, needed, location);
    }
  }

  public static Entry catalog(OperationContext context, Privilege needed, String name) {
    return checked(context, needed, Entries.catalog(store(context), name, hinted(context)));
  }

  public static Entry schema(OperationContext context, Privilege needed, SchemaName name) {
    Optional<Entry> found = Entries.findSchema(store(context), name);
    if (found.isEmpty()) {
      requireToLookIn(context, needed, name, name.toString());
    }
    return checked(
        context,
        needed,
        found.orElseGet(() -> Entries.schema(store(context), name, hinted(context))));
  }

  /** A table, view, function or volume. */
  public static Entry object(
      OperationContext context, Privilege needed, Namespace kind, ObjectName name) {
    return find(context, needed, kind, name)
        .orElseGet(
            () ->
                checked(
                    context, needed, Entries.object(store(context), kind, name, hinted(context))));
  }

  /** The same, but empty if there is none. */
  public static Optional<Entry> find(
      OperationContext context, Privilege needed, Namespace kind, ObjectName name) {
    Optional<Entry> found = Entries.find(store(context), kind, name);
    if (found.isEmpty()) {
      requireToLookIn(context, needed, name.parent(), name.toString());
    }
    return found.map(entry -> checked(context, needed, entry));
  }

  public static Entry location(OperationContext context, Privilege needed, String name) {
    return checked(context, needed, Entries.location(store(context), name, hinted(context)));
  }

  /** What runs as its owner is changed only by them: a manager could else borrow their rights. */
  public static void requireOwner(OperationContext context, Entry entry) {
    if (!isAdministrator(context.authority()) && !Rights.of(context).actsAs(entry.owner())) {
      Securable on = Securable.of(context, entry);
      throw refusal(
          Privilege.MANAGE,
          on.fullName(),
          "Only the owner of %s may change its body, which runs with the owner's privileges."
              .formatted(on.described()));
    }
  }

  /** An INSUFFICIENT_PERMISSIONS error for a rule of the caller's own, with its {@link Refusal}. */
  public static TarnException refusal(Privilege needed, String objectName, String message) {
    return GeneralError.INSUFFICIENT_PERMISSIONS.with(message, new Refusal(needed, objectName));
  }

  static void requireHeld(OperationContext context, Privilege needed, Securable on, String asked) {
    Rights.Lack lack = Rights.of(context).lack(needed, on).orElse(null);
    if (lack == null) {
      return;
    }
    String privilege =
        switch (lack.privilege()) {
          case ALTER -> "MODIFY or MANAGE";
          case BROWSE -> "BROWSE or any other privilege";
          default -> lack.privilege().label();
        };
    String who = Names.quote(context.authority());
    throw refusal(
        needed,
        asked,
        "%s does not have %s on %s."
            .formatted(
                context.authority().equals(context.user())
                    ? "User " + who
                    : "A view or function runs as its owner, and " + who,
                privilege,
                lack.on().described()));
  }

  /** Refuses a missing name just as it would a present one, if the caller may not look there. */
  private static void requireToLookIn(
      OperationContext context, Privilege needed, SchemaName schema, String asked) {
    if (needed.changes() && schema.catalog().equals(SYSTEM_CATALOG)) {
      throw readOnly(needed, SYSTEM_CATALOG, asked);
    }
    Entries.findSchema(store(context), schema)
        .or(() -> store(context).find(Namespace.CATALOG, null, schema.catalog()))
        .map(container -> Securable.of(context, container))
        .ifPresent(
            container -> {
              if (!Rights.of(context).sees(container)) {
                boolean isSchema = container.type() == SecurableType.SCHEMA;
                requireHeld(
                    context,
                    isSchema ? Privilege.USE_SCHEMA : Privilege.USE_CATALOG,
                    container,
                    asked);
              }
            });
  }

  /** An error inside a view goes to its reader, who may see less than its owner. */
  private static Predicate<Entry> hinted(OperationContext context) {
    return entry ->
        Stream.of(context.authority(), context.user())
            .allMatch(
                principal ->
                    Rights.of(context.lakehouse().metastore(), principal)
                        .sees(Securable.of(context, entry)));
  }

  private static TarnException readOnly(Privilege needed, String catalog, String asked) {
    return refusal(
        needed,
        asked,
        catalog.equals(SYSTEM_CATALOG)
            ? "The catalog `system` is read-only."
            : "The schema `information_schema` is read-only.");
  }

  private static Entry checked(OperationContext context, Privilege needed, Entry entry) {
    require(context, needed, entry);
    return entry;
  }

  private static MetastoreReader store(OperationContext context) {
    return context.lakehouse().metastore();
  }
}
