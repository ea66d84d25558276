package dev.tarn.operations.tags;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.tables.TableHandle;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Puts tags on and takes them off. Both need APPLY TAG, and for a governed tag ASSIGN too. */
public final class AssignTags {
  /** What a change asks of the keys that it names. */
  public enum Expecting {
    ANY,
    ABSENT,
    PRESENT
  }

  private AssignTags() {}

  public static GovernanceChange set(
      OperationContext context, Taggable target, Map<String, String> tags, Expecting expecting) {
    Access.require(context, Privilege.APPLY_TAG, target.entry());
    TagRules.requireAtMost(TagRules.MAX_ON_OBJECT, tags.size(), "tags on an object");
    tags.forEach(TagRules::checkTag);
    return new GovernanceChange(
        target.entry(),
        store -> {
          check(context, store, target, tags.keySet(), expecting);
          tags.forEach(
              (key, value) -> {
                GovernedTags.find(store, key).ifPresent(tag -> TagRules.requireAllowed(tag, value));
                put(store, target, key, value);
              });
          TagRules.requireAtMost(
              TagRules.MAX_ON_OBJECT, target.tags(store).size(), "tags on an object");
          TagRules.requireAtMost(
              TagRules.MAX_ON_COLUMNS,
              Tags.ON_COLUMN.all(store, target.entry().id()).size(),
              "column tags in a table");
        });
  }

  public static GovernanceChange unset(
      OperationContext context, Taggable target, Collection<String> keys, Expecting expecting) {
    Access.require(context, Privilege.APPLY_TAG, target.entry());
    return new GovernanceChange(
        target.entry(),
        store -> {
          check(context, store, target, keys, expecting);
          keys.forEach(key -> remove(store, target, key));
        });
  }

  /** Removing a column takes its tags off. */
  public static void requireRemovable(
      OperationContext context, TableHandle table, StructType before, StructType after) {
    Entry entry = table.entry();
    if (entry != null) {
      MetastoreReader store = context.lakehouse().metastore();
      for (TableColumn column : TrackedColumns.removed(store, entry, before, after)) {
        column.tags().keySet().forEach(key -> requireAssignable(context, store, key));
      }
    }
  }

  private static void check(
      OperationContext context,
      MetastoreReader store,
      Taggable target,
      Collection<String> keys,
      Expecting expecting) {
    Set<String> present = target.tags(store).keySet();
    for (String key : keys) {
      requireAssignable(context, store, key);
      if (expecting == Expecting.ABSENT && present.contains(key)) {
        throw TagError.TAG_ALREADY_EXISTS.with(
            "The tag %s is already on %s.".formatted(Names.quote(key), target.described(context)));
      }
      if (expecting == Expecting.PRESENT && !present.contains(key)) {
        throw notFound(context, target, key);
      }
    }
  }

  public static TarnException notFound(OperationContext context, Taggable target, String key) {
    return TagError.TAG_NOT_FOUND.with(
        "The tag %s is not on %s.".formatted(Names.quote(key), target.described(context)));
  }

  private static void requireAssignable(
      OperationContext context, MetastoreReader store, String key) {
    GovernedTags.find(store, key)
        .ifPresent(
            tag -> Access.require(context, Privilege.ASSIGN, GovernedTags.securable(context, tag)));
  }

  private static void put(MetastoreWriter store, Taggable target, String key, String value) {
    UUID subject = target.entry().id();
    String name = target.column();
    if (name == null) {
      Tags.ON_OBJECT.put(store, subject, key, new Tag(key, value, null, null));
    } else {
      remove(store, target, key);
      UUID column = TrackedColumns.track(store, target.entry(), target.schema(), name);
      Tags.ON_COLUMN.put(store, subject, column + "/" + key, new Tag(key, value, column, name));
    }
  }

  private static void remove(MetastoreWriter store, Taggable target, String key) {
    UUID subject = target.entry().id();
    String name = target.column();
    if (name == null) {
      Tags.ON_OBJECT.remove(store, subject, key);
    } else {
      for (UUID column : TrackedColumns.named(store, target.entry(), target.schema(), name).ids()) {
        Tags.ON_COLUMN.remove(store, subject, column + "/" + key);
      }
    }
  }
}
