package dev.tarn.operations.lifecycle;

import dev.tarn.model.metastore.Change;
import dev.tarn.model.metastore.ChangeTracker;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.metastore.TableDefinition;
import dev.tarn.operations.policies.Policies;
import dev.tarn.operations.tags.Tags;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** What a transaction of the metastore, not yet committed, means for life cycles. */
record LifecycleChange(MetastoreReader before, ChangeTracker after) {
  private static final String GOVERNED_TAG = "governed_tag";
  private static final Set<String> DECIDING_KINDS =
      Set.of(
          "tag",
          "column_tag",
          "tracked_column",
          GOVERNED_TAG,
          "policy",
          "row_deletion",
          "row_archival");

  /** The tables whose life cycle may differ, each as it is or last was. */
  List<Entry> tables() {
    Set<UUID> subjects = new HashSet<>();
    after.attachmentChanges().stream()
        .map(Change::either)
        .filter(attachment -> DECIDING_KINDS.contains(attachment.kind()))
        .forEach(attachment -> subjects.add(attachment.subject()));
    after.entryChanges().stream()
        .map(Change::either)
        .filter(LifecycleChange::isTable)
        .forEach(table -> subjects.add(table.id()));
    if (subjects.isEmpty()) {
      return List.of();
    }
    boolean anyPolicy = hasPolicies(before) || hasPolicies(after);
    Map<UUID, Entry> tables = new LinkedHashMap<>();
    for (UUID subject : subjects) {
      Optional<Entry> entry = after.get(subject).or(() -> before.get(subject));
      if (entry.filter(found -> found.namespace() == Namespace.RELATION).isPresent()) {
        entry.filter(LifecycleChange::isTable).ifPresent(table -> tables.put(subject, table));
      } else if (anyPolicy) {
        // A subject without an entry is the metastore itself.
        after.all(Namespace.RELATION).stream()
            .filter(table -> isTable(table) && (entry.isEmpty() || liesIn(table, subject)))
            .forEach(table -> tables.put(table.id(), table));
      }
    }
    return List.copyOf(tables.values());
  }

  void requireHoldsKept(List<Entry> tables) {
    if (after.attachmentChanges().stream()
        .anyMatch(change -> change.either().kind().equals(GOVERNED_TAG))) {
      LegalHolds.requireTagsKept(before, after);
    }
    for (Entry table : tables) {
      before.get(table.id()).ifPresent(old -> LegalHolds.requireKept(before, after, old));
    }
  }

  /** Those of the tables that other rules reach than before. */
  List<Entry> affected(List<Entry> tables) {
    return tables.stream()
        .filter(table -> !fingerprint(before, table.id()).equals(fingerprint(after, table.id())))
        .toList();
  }

  private static String fingerprint(MetastoreReader store, UUID table) {
    return store.get(table).map(entry -> Lifecycles.fingerprint(store, entry)).orElse("");
  }

  private boolean liesIn(Entry table, UUID container) {
    return Tags.lineage(after, table).stream().anyMatch(parent -> parent.id().equals(container));
  }

  private static boolean isTable(Entry entry) {
    return entry.definition() instanceof TableDefinition;
  }

  private static boolean hasPolicies(MetastoreReader store) {
    return Policies.KIND.all(store).stream().anyMatch(policy -> !policy.value().type().guards());
  }
}
