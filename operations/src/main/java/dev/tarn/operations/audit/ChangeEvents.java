package dev.tarn.operations.audit;

import dev.tarn.model.metastore.Attachment;
import dev.tarn.model.metastore.Change;
import dev.tarn.model.metastore.ChangeTracker;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.TableDefinition;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.records.Disclosure;
import dev.tarn.operations.records.Journaled;
import dev.tarn.operations.tables.DroppedTables;
import dev.tarn.storage.json.LogJson;
import dev.tarn.storage.table.DeltaTable;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The audit events of one transaction of the metastore. */
final class ChangeEvents {
  private final Lakehouse lakehouse;
  private final ChangeTracker changes;
  private final Actor actor;
  private final Instant now;
  private final Map<UUID, Entry> replaced = new HashMap<>();

  ChangeEvents(Lakehouse lakehouse, ChangeTracker changes, Actor actor) {
    this.lakehouse = lakehouse;
    this.changes = changes;
    this.actor = actor;
    now = lakehouse.clock().instant();
    changes.entryChanges().stream()
        .map(Change::before)
        .filter(Objects::nonNull)
        .forEach(entry -> replaced.put(entry.id(), entry));
  }

  List<Journaled<AuditEvent>> all() {
    return Stream.concat(
            changes.entryChanges().stream()
                .map(change -> new Change<>(real(change.before()), real(change.after())))
                .filter(change -> change.before() != null || change.after() != null)
                .flatMap(this::ofEntry),
            changes.attachmentChanges().stream().flatMap(this::ofAttachment))
        .toList();
  }

  private Stream<Journaled<AuditEvent>> ofEntry(Change<Entry> change) {
    Entry before = change.before();
    Entry after = change.after();
    Entry entry = change.either();
    String verb = verb(change);
    if (before != null && before.isDropped()) {
      verb = after == null ? "purge" : after.isDropped() ? verb : "undrop";
    } else if (entry.isDropped()) {
      verb = "delete";
    }
    String oldValue = before == null ? null : LogJson.write(EntryFacts.of(this::asItWas, before));
    String newValue =
        after == null || after.isDropped() ? null : LogJson.write(newFacts(after, before == null));
    if (verb.equals("update") && (entry.isDropped() || Objects.equals(oldValue, newValue))) {
      return Stream.empty();
    }
    AuditEvent event =
        AuditEvent.of(
            actor, verb + EntryFacts.noun(entry), EntryFacts.name(this::asItIs, entry), Map.of());
    return Stream.of(new Journaled<>(entry.id(), now, event.withValues(oldValue, newValue)));
  }

  private Stream<Journaled<AuditEvent>> ofAttachment(Change<Attachment> change) {
    Attachment attachment = change.either();
    Disclosure disclosure = Disclosure.of(attachment);
    if (!disclosure.audited()) {
      return Stream.empty();
    }
    String key = disclosure.secretKey() ? "" : attachment.key();
    String object =
        asItIs(attachment.subject())
            .map(entry -> EntryFacts.name(this::asItIs, entry))
            .orElse(key.isEmpty() ? "metastore" : key);
    AuditEvent event =
        AuditEvent.of(
                actor,
                verb(change) + EntryFacts.capitalized(attachment.kind()),
                object,
                Map.of(AuditEvent.KIND, attachment.kind(), AuditEvent.KEY, key))
            .withValues(shown(change.before()), shown(change.after()));
    return Stream.of(new Journaled<>(attachment.subject(), now, event));
  }

  private Map<String, Object> newFacts(Entry entry, boolean created) {
    Map<String, Object> facts = EntryFacts.of(this::asItIs, entry);
    if (created && entry.definition() instanceof TableDefinition definition) {
      DeltaTable table = lakehouse.tables().open(definition.location(lakehouse.dataDirectory()));
      if (table.exists()) {
        facts.putAll(CommitAudit.facts(table.latest()));
      }
    }
    return facts;
  }

  /** An entry that only holds the folder of a table that is being made is no object of a user's. */
  private static @Nullable Entry real(@Nullable Entry entry) {
    return entry != null && entry.isDropped() && entry.name().equals(DroppedTables.UNFINISHED)
        ? null
        : entry;
  }

  private Optional<Entry> asItIs(UUID id) {
    return changes.get(id).or(() -> Optional.ofNullable(replaced.get(id)));
  }

  private Optional<Entry> asItWas(UUID id) {
    return Optional.ofNullable(replaced.get(id)).or(() -> changes.get(id));
  }

  private static @Nullable String shown(@Nullable Attachment attachment) {
    return attachment == null ? null : Disclosure.of(attachment).shownValue(attachment);
  }

  private static String verb(Change<?> change) {
    return change.before() == null ? "create" : change.after() == null ? "delete" : "update";
  }
}
