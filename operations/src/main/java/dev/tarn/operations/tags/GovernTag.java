package dev.tarn.operations.tags;

import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.model.metastore.Stamp;
import dev.tarn.model.names.Names;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Grants;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.policies.governance.GovernedTag;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Creates, alters and drops governed tags. */
public final class GovernTag {
  private GovernTag() {}

  /** Its creator may manage and assign it. Tags of this key that are already on become governed. */
  public static GovernanceChange create(
      OperationContext context, String key, @Nullable String description, List<String> values) {
    Access.onMetastore(context, Privilege.CREATE_GOVERNED_TAG);
    TagRules.checkGoverned(key, values);
    Stamp now = Entries.now(context);
    GovernedTag tag = new GovernedTag(UUID.randomUUID(), key, description, values, now, now);
    return new GovernanceChange(
        null,
        store -> {
          if (GovernedTags.find(store, key).isPresent()) {
            throw TagError.GOVERNED_TAG_ALREADY_EXISTS.with(
                "The governed tag %s already exists.".formatted(Names.quote(key)));
          }
          TagRules.requireAtMost(
              TagRules.MAX_GOVERNED, GovernedTags.all(store).size() + 1, "governed tags");
          put(context, store, tag);
          Grants.add(
              store,
              GovernedTags.securable(context, tag),
              context.user(),
              List.of(Privilege.MANAGE, Privilege.ASSIGN),
              context.user());
        });
  }

  /** Each of the two is left as it is if null. Tags that are on keep a value that is taken out. */
  public static GovernanceChange alter(
      OperationContext context,
      String key,
      @Nullable String description,
      @Nullable List<String> values) {
    Stamp now = Entries.now(context);
    return new GovernanceChange(
        null,
        store -> {
          GovernedTag old = managed(context, store, key);
          List<String> allowed = values == null ? old.values() : values;
          TagRules.checkGoverned(key, allowed);
          put(
              context,
              store,
              new GovernedTag(
                  old.id(),
                  key,
                  description == null ? old.description() : description,
                  allowed,
                  old.created(),
                  now));
        });
  }

  /** The tags that are on stay, ungoverned. */
  public static GovernanceChange drop(OperationContext context, String key) {
    return new GovernanceChange(
        null,
        store -> {
          Grants.clear(store, GovernedTags.securable(context, managed(context, store, key)));
          GovernedTags.KIND.remove(store, context.lakehouse().metastore().id(), key);
        });
  }

  private static GovernedTag managed(OperationContext context, MetastoreReader store, String key) {
    GovernedTag tag = GovernedTags.get(store, key);
    Access.require(context, Privilege.MANAGE, GovernedTags.securable(context, tag));
    return tag;
  }

  private static void put(OperationContext context, MetastoreWriter store, GovernedTag tag) {
    GovernedTags.KIND.put(store, context.lakehouse().metastore().id(), tag.key(), tag);
  }
}
