package dev.tarn.operations.tags;

import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.names.Names;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.records.Attached;
import dev.tarn.operations.records.AttachmentKind;
import dev.tarn.policies.governance.GovernedTag;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Looks governed tags up. Everyone may see them, since everyone must keep to them. */
public final class GovernedTags {
  static final AttachmentKind<GovernedTag> KIND =
      new AttachmentKind<>("governed_tag", 1, GovernedTag.class);

  private GovernedTags() {}

  public static Optional<GovernedTag> find(MetastoreReader store, String key) {
    return store.attachments(KIND.name()).stream()
        .filter(stored -> stored.key().equals(key))
        .findAny()
        .map(KIND::read);
  }

  public static GovernedTag get(MetastoreReader store, String key) {
    return find(store, key)
        .orElseThrow(
            () ->
                TagError.GOVERNED_TAG_NOT_FOUND.with(
                    "The governed tag %s cannot be found.%s"
                        .formatted(
                            Names.quote(key),
                            Names.suggestion(
                                key, all(store).stream().map(GovernedTag::key).toList()))));
  }

  /** In order of key. */
  public static List<GovernedTag> all(MetastoreReader store) {
    return KIND.all(store).stream()
        .map(Attached::value)
        .sorted(Comparator.comparing(GovernedTag::key))
        .toList();
  }

  public static Securable securable(OperationContext context, GovernedTag tag) {
    return Securable.governedTag(context, tag.id(), tag.key());
  }
}
