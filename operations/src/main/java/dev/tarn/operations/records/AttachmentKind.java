package dev.tarn.operations.records;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import dev.tarn.model.metastore.Attachment;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.MetastoreWriter;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * One kind of attachment, whose values are an immutable Java record. The record's components are
 * the stored format: add to them, and never rename one. Raise the version when an older release
 * would misread a new value.
 *
 * <p>A change to a kind called {@code row_filter} is audited as {@code createRowFilter}, {@code
 * updateRowFilter} or {@code deleteRowFilter}, with the old and the new value.
 */
public final class AttachmentKind<T> {
  private final StoredRecord<T> format;
  private final Disclosure disclosure;
  private final boolean dispensable;
  private final LoadingCache<Attachment, T> parsed;

  public AttachmentKind(String name, int version, Class<T> type) {
    this(new StoredRecord<>(name, version, type), Disclosure.WHOLE, false);
  }

  private AttachmentKind(StoredRecord<T> format, Disclosure disclosure, boolean dispensable) {
    this.dispensable = dispensable;
    this.format = format;
    this.disclosure = disclosure;
    parsed = Caffeine.newBuilder().weakKeys().build(attachment -> format.read(attachment.json()));
  }

  /** For what Tarn works out by itself, such as statistics, which may hold values of rows. */
  public AttachmentKind<T> unaudited() {
    return new AttachmentKind<>(format, new Disclosure(false, false, List.of()), dispensable);
  }

  /**
   * For a note on the side, whose statement also works on a metastore that keeps no attachments.
   */
  public AttachmentKind<T> dispensable() {
    return new AttachmentKind<>(format, disclosure, true);
  }

  /** Keeps these components of the record out of the audit log. */
  public AttachmentKind<T> withSecret(String... components) {
    return new AttachmentKind<>(
        format,
        new Disclosure(disclosure.audited(), disclosure.secretKey(), List.of(components)),
        dispensable);
  }

  /** Keeps the attachment's key out of the audit log. */
  public AttachmentKind<T> withSecretKey() {
    return new AttachmentKind<>(
        format, new Disclosure(disclosure.audited(), true, disclosure.secrets()), dispensable);
  }

  public String name() {
    return format.kind();
  }

  public Optional<T> get(MetastoreReader store, UUID subject, String key) {
    return store.attachment(subject, name(), key).map(this::read);
  }

  /** A subject's values, in order of key. */
  public List<T> all(MetastoreReader store, UUID subject) {
    List<Attachment> attachments = store.attachments(subject, name());
    return attachments.isEmpty() ? List.of() : attachments.stream().map(this::read).toList();
  }

  /** Every subject's values, those of dropped entries too. */
  public List<Attached<T>> all(MetastoreReader store) {
    return store.attachments(name()).stream()
        .map(attachment -> new Attached<>(attachment.subject(), attachment.key(), read(attachment)))
        .toList();
  }

  /** Adds the value, or replaces the one under its key. */
  public void put(MetastoreWriter store, UUID subject, String key, T value) {
    ObjectNode stored = format.write(value);
    disclosure.addTo(stored);
    try {
      store.attach(new Attachment(subject, name(), key, stored.toString()));
    } catch (TarnException e) {
      if (!dispensable || e.errorClass() != GeneralError.UNSUPPORTED_FEATURE) {
        throw e;
      }
    }
  }

  /** Returns whether it was there. */
  public boolean remove(MetastoreWriter store, UUID subject, String key) {
    boolean present = store.attachment(subject, name(), key).isPresent();
    if (present) {
      store.detach(subject, name(), key);
    }
    return present;
  }

  public T read(Attachment attachment) {
    return parsed.get(attachment);
  }
}
