package dev.tarn.operations.guards;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.model.metastore.Stamp;
import dev.tarn.model.metastore.TableDefinition;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.policies.Policies;
import dev.tarn.operations.policies.PolicyError;
import dev.tarn.operations.policies.ReachingPolicy;
import dev.tarn.operations.tables.Registration;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.tables.TableTarget;
import dev.tarn.operations.tags.AssignTags;
import dev.tarn.operations.tags.TableColumn;
import dev.tarn.operations.tags.TrackedColumns;
import dev.tarn.policies.governance.ColumnMatch;
import dev.tarn.policies.governance.GuardCall;
import dev.tarn.policies.governance.Policy;
import dev.tarn.policies.governance.PolicyTerms;
import dev.tarn.policies.governance.PolicyType;
import dev.tarn.policies.governance.TagCondition;
import dev.tarn.policies.governance.TrackedColumn;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Keeps changes to a table from freeing its rows and columns of their guards. */
public final class KeptGuards {
  private KeptGuards() {}

  /** A column that a guard's function is given must stay; the masked one itself may go. */
  public static void requireDroppable(
      OperationContext context, TableHandle table, StructType before, StructType after) {
    Entry entry = table.entry();
    if (entry == null) {
      return;
    }
    MetastoreReader store = context.lakehouse().metastore();
    for (ReachingPolicy guard : Guards.onAnyone(store, entry, () -> before)) {
      for (Field used : arguments(guard)) {
        if (after.indexOf(used.name()) < 0) {
          throw PolicyError.ROW_COLUMN_ACCESS_COLUMN_IN_USE.with(
              "The column %s cannot be dropped: %s is under %s, which uses it."
                  .formatted(Names.quote(used.name()), table.displayName(), Guards.label(guard)));
        }
      }
    }
    AssignTags.requireRemovable(context, table, before, after);
  }

  /** Changing what a mask goes by could unmask a row, so it takes the right to lift the mask. */
  public static void requireUpdatable(OperationContext context, TableHandle table, String column) {
    for (ReachingPolicy guard : Guards.onCaller(context, table)) {
      if (guard.policy().type() == PolicyType.COLUMN_MASK
          && arguments(guard).stream().anyMatch(used -> used.name().equalsIgnoreCase(column))) {
        requireLiftable(context, guard, "Updating " + Names.quote(column));
      }
    }
  }

  /** Replacing a table removes rows unseen, so it takes the right to drop the table. */
  public static void requireReplaceable(OperationContext context, TableHandle table) {
    if (Guards.restricts(context, table)) {
      table.require(context, Privilege.MANAGE);
    }
  }

  /** Moving a table out of a policy's reach takes the right to drop that policy. */
  public static void requireMovable(
      OperationContext context, MetastoreReader store, Entry table, Entry moved) {
    if (!(table.definition() instanceof TableDefinition)
        || Objects.equals(table.parent(), moved.parent())) {
      return;
    }
    Supplier<StructType> schema = () -> Guards.handle(context, table).table().latest().schema();
    Set<UUID> kept = new HashSet<>();
    binding(store, moved, schema).forEach(guard -> kept.add(guard.policy().id()));
    for (ReachingPolicy guard : binding(store, table, schema)) {
      if (!kept.contains(guard.policy().id())) {
        requireLiftable(context, guard, "Moving " + Names.quote(table.name()));
      }
    }
  }

  /** The guards, and the policies on how long rows live. A hold refuses a move to everyone. */
  private static List<ReachingPolicy> binding(
      MetastoreReader store, Entry table, Supplier<StructType> schema) {
    return Stream.concat(
            Guards.onAnyone(store, table, schema).stream(),
            Policies.reaching(store, table, PolicyType::hasAge, schema).stream())
        .toList();
  }

  /**
   * A clone holds its source's very files, so it gets the source's guards as its own.
   *
   * @param schema of the version that is cloned
   */
  public static Registration forClone(
      OperationContext context, TableHandle source, StructType schema, TableTarget target) {
    Guards.requireLiftable(context, source, "A clone");
    Entry entry = source.entry();
    List<ReachingPolicy> guards =
        entry == null
            ? List.of()
            : Guards.onAnyone(context.lakehouse().metastore(), entry, () -> schema);
    guards.forEach(guard -> Guards.requireGoverned(guard, source.displayName()));
    if (!guards.isEmpty() && target.name() == null) {
      throw PolicyError.ROW_COLUMN_ACCESS_NOT_SUPPORTED.with(
          "%s is under %s, so its clone needs a name in the catalog."
              .formatted(source.displayName(), Guards.label(guards.get(0))));
    }
    Stamp now = Entries.now(context);
    return (store, clone, cloned) -> guards.forEach(guard -> pin(store, clone, guard, source, now));
  }

  private static void pin(
      MetastoreWriter store, Entry clone, ReachingPolicy guard, TableHandle source, Stamp now) {
    List<ColumnMatch> matches = new ArrayList<>();
    guard
        .matched()
        .forEach(
            (alias, columns) -> {
              for (TableColumn column : columns) {
                TrackedColumn tracked = TrackedColumns.recordOf(column);
                TrackedColumns.put(store, clone, tracked);
                matches.add(ColumnMatch.pinned(alias, tracked.id()));
              }
            });
    Policy original = guard.policy();
    if (TableGuards.isOwn(original)) {
      TableGuards.put(store, clone, original);
      return;
    }
    // Policies at different levels may share a name.
    String name = original.name() + "_" + original.id().toString().substring(0, 8);
    PolicyTerms terms = new PolicyTerms(guard.body(), TagCondition.ALWAYS, matches);
    Policies.KIND.put(
        store,
        clone.id(),
        name,
        new Policy(
            UUID.randomUUID(), name, "Cloned with " + source.displayName(), terms, now, now));
  }

  private static List<Field> arguments(ReachingPolicy guard) {
    return guard.call().using().stream()
        .map(GuardCall.Argument::alias)
        .filter(Objects::nonNull)
        .flatMap(alias -> guard.columns(alias).stream())
        .toList();
  }

  private static void requireLiftable(
      OperationContext context, ReachingPolicy guard, String action) {
    if (!Access.may(context, Privilege.MANAGE, guard.source())) {
      throw Access.refusal(
          Privilege.MANAGE,
          Securable.of(context, guard.source()).fullName(),
          "%s would get round %s, so it needs MANAGE on %s."
              .formatted(action, Guards.label(guard), Names.quote(guard.source().name())));
    }
  }
}
