package dev.tarn.model.metastore;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/** A writer that can tell what was changed through it, in all. */
public final class ChangeTracker extends ForwardingReader implements MetastoreWriter {
  private final MetastoreWriter store;
  private final Map<UUID, Optional<Entry>> entriesBefore = new LinkedHashMap<>();
  private final Map<Place, Optional<Attachment>> attachmentsBefore = new LinkedHashMap<>();

  private record Place(UUID subject, String kind, String key) {}

  public ChangeTracker(MetastoreWriter store) {
    this.store = store;
  }

  public List<Change<Entry>> entryChanges() {
    return changes(entriesBefore, store::get);
  }

  public List<Change<Attachment>> attachmentChanges() {
    return changes(attachmentsBefore, this::at);
  }

  @Override
  public void put(Entry entry) {
    entriesBefore.computeIfAbsent(entry.id(), store::get);
    store.put(entry);
  }

  @Override
  public void delete(UUID id) {
    entriesBefore.computeIfAbsent(id, store::get);
    store
        .attachmentsOf(id)
        .forEach(attachment -> remember(id, attachment.kind(), attachment.key()));
    store.delete(id);
  }

  @Override
  public void attach(Attachment attachment) {
    remember(attachment.subject(), attachment.kind(), attachment.key());
    store.attach(attachment);
  }

  @Override
  public void detach(UUID subject, String kind, String key) {
    remember(subject, kind, key);
    store.detach(subject, kind, key);
  }

  @Override
  protected <T> T ask(Function<MetastoreReader, T> question) {
    return question.apply(store);
  }

  private void remember(UUID subject, String kind, String key) {
    attachmentsBefore.computeIfAbsent(new Place(subject, kind, key), this::at);
  }

  private Optional<Attachment> at(Place place) {
    return store.attachment(place.subject(), place.kind(), place.key());
  }

  private static <K, V> List<Change<V>> changes(
      Map<K, Optional<V>> before, Function<K, Optional<V>> now) {
    return before.entrySet().stream()
        .map(
            old -> new Change<V>(old.getValue().orElse(null), now.apply(old.getKey()).orElse(null)))
        .filter(change -> !Objects.equals(change.before(), change.after()))
        .toList();
  }
}
