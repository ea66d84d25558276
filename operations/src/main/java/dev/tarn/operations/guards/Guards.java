package dev.tarn.operations.guards;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.TableDefinition;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.access.Refusal;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.policies.Policies;
import dev.tarn.operations.policies.PolicyError;
import dev.tarn.operations.policies.ReachingPolicy;
import dev.tarn.operations.principals.Principals;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.policies.governance.PolicyType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Says which row filters and column masks, together called guards, a caller is under. */
public final class Guards {
  private Guards() {}

  /**
   * Whether the caller is under any guard on this table, be it one that cannot be applied. Such a
   * caller may see nothing that was worked out from the stored rows or files.
   */
  public static boolean restricts(OperationContext context, TableHandle table) {
    return !onCaller(context, table).isEmpty();
  }

  /** {@code action} is the subject of the refusal's sentence, as in "A clone". */
  public static void requireUnrestricted(
      OperationContext context, TableHandle table, String action) {
    refuseAny(onCaller(context, table), table, action);
  }

  /** For reading, as files, what lies in the folder of a table in the catalog. */
  public static void requireFilesOpen(OperationContext context, Entry table) {
    requireUnrestricted(context, handle(context, table), "Reading a table's files");
  }

  /** Opens a table for a check that shows nothing of it, and so needs no privilege. */
  static TableHandle handle(OperationContext context, Entry table) {
    Lakehouse lakehouse = context.lakehouse();
    Path folder = ((TableDefinition) table.definition()).location(lakehouse.dataDirectory());
    return new TableHandle(
        Entries.nameOf(lakehouse.metastore(), table), table, lakehouse.tables().open(folder));
  }

  /**
   * For what touches or tests stored rows without showing them. It is left to those who could lift
   * each guard that they are under, by having MANAGE where it is set.
   */
  public static void requireLiftable(OperationContext context, TableHandle table, String action) {
    refuseAny(binding(context, table).toList(), table, action);
  }

  /** The same for what would only remove rows unseen, to which masks make no difference. */
  public static void requireUnfiltered(OperationContext context, TableHandle table, String action) {
    refuseAny(
        binding(context, table)
            .filter(guard -> guard.policy().type() == PolicyType.ROW_FILTER)
            .toList(),
        table,
        action);
  }

  /** The same for what goes by one column's stored values, to which only its own mask matters. */
  public static void requireUnmasked(
      OperationContext context, TableHandle table, String column, String action) {
    refuseAny(
        binding(context, table).filter(guard -> masks(guard, column)).toList(), table, action);
  }

  private static boolean masks(ReachingPolicy guard, String column) {
    String masked = guard.call().onColumn();
    return masked != null
        && guard.columns(masked).stream().anyMatch(field -> field.name().equalsIgnoreCase(column));
  }

  private static Stream<ReachingPolicy> binding(OperationContext context, TableHandle table) {
    return onCaller(context, table).stream()
        .filter(guard -> !Access.may(context, Privilege.MANAGE, guard.source()));
  }

  /** The guards to put between the caller and rows that have the columns of one version. */
  public static Restrictions of(OperationContext context, TableHandle table, StructType schema) {
    List<ReachingPolicy> guards = onCaller(context, table, () -> schema);
    return guards.isEmpty()
        ? Restrictions.NONE
        : Resolution.of(context.lakehouse().metastore(), table.displayName(), schema, guards);
  }

  /** The guards on a table, whoever is under them: its own, and those of policies. */
  public static List<ReachingPolicy> onAnyone(
      MetastoreReader store, Entry table, Supplier<StructType> schema) {
    List<ReachingPolicy> guards = new ArrayList<>(TableGuards.on(store, table, schema));
    for (ReachingPolicy reaching : Policies.reaching(store, table, PolicyType::guards, schema)) {
      if (reaching.findsItsColumns() || !reaching.droppedTags().isEmpty()) {
        guards.add(reaching);
      }
    }
    return guards;
  }

  static List<ReachingPolicy> onCaller(OperationContext context, TableHandle table) {
    return onCaller(context, table, () -> table.table().latest().schema());
  }

  private static List<ReachingPolicy> onCaller(
      OperationContext context, TableHandle table, Supplier<StructType> schema) {
    Entry entry = table.entry();
    if (entry == null || context.user().equals(Access.SYSTEM)) {
      return List.of();
    }
    Metastore store = context.lakehouse().metastore();
    return onAnyone(store, entry, schema).stream()
        .filter(
            guard ->
                guard.call().audience().includes(Principals.of(store).identities(context.user())))
        .toList();
  }

  /** With a tag dropped, anyone could take it off, so the policy can no longer be trusted. */
  static void requireGoverned(ReachingPolicy guard, String table) {
    if (!guard.droppedTags().isEmpty()) {
      throw PolicyError.INVALID_PARAMETER_VALUE__UC_ABAC_UNKNOWN_TAG_POLICY.with(
          "%s is in the scope of %s, whose governed tag %s has been dropped. Create the tag again, or drop the policy."
              .formatted(table, label(guard), Names.quote(guard.droppedTags().get(0))));
    }
  }

  static String label(ReachingPolicy guard) {
    if (!TableGuards.isOwn(guard.policy())) {
      return "the policy %s on %s"
          .formatted(Names.quote(guard.policy().name()), Names.quote(guard.source().name()));
    }
    String masked = guard.call().onColumn();
    return masked == null
        ? "its own row filter"
        : "the mask of its column " + Names.quote(guard.matches(masked).get(0).name());
  }

  private static void refuseAny(List<ReachingPolicy> guards, TableHandle table, String action) {
    if (!guards.isEmpty()) {
      throw PolicyError.ROW_COLUMN_ACCESS_NOT_SUPPORTED.with(
          "%s is not allowed under a row filter or column mask, and %s is under %s."
              .formatted(action, table.displayName(), label(guards.get(0))),
          new Refusal(Privilege.MANAGE, table.displayName()));
    }
  }
}
