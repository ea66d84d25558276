package dev.tarn.model.metastore;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A reader that passes every question on to another. */
public abstract class ForwardingReader implements MetastoreReader {
  protected abstract <T> T ask(Function<MetastoreReader, T> question);

  @Override
  public Optional<Entry> get(UUID id) {
    return ask(store -> store.get(id));
  }

  @Override
  public Optional<Entry> find(Namespace namespace, @Nullable UUID parent, String name) {
    return ask(store -> store.find(namespace, parent, name));
  }

  @Override
  public List<Entry> list(Namespace namespace, @Nullable UUID parent, String after, int limit) {
    return ask(store -> store.list(namespace, parent, after, limit));
  }

  @Override
  public List<Entry> all(Namespace namespace) {
    return ask(store -> store.all(namespace));
  }

  @Override
  public List<Entry> dropped() {
    return ask(MetastoreReader::dropped);
  }

  @Override
  public Optional<Attachment> attachment(UUID subject, String kind, String key) {
    return ask(store -> store.attachment(subject, kind, key));
  }

  @Override
  public List<Attachment> attachments(UUID subject, String kind) {
    return ask(store -> store.attachments(subject, kind));
  }

  @Override
  public List<Attachment> attachments(String kind) {
    return ask(store -> store.attachments(kind));
  }

  @Override
  public List<Attachment> attachmentsOf(UUID subject) {
    return ask(store -> store.attachmentsOf(subject));
  }
}
