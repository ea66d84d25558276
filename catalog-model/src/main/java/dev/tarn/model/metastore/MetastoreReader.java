package dev.tarn.model.metastore;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The questions that a metastore answers. Catalogs and external locations have no parent. */
public interface MetastoreReader {
  /** The entry of this id, dropped or not. */
  Optional<Entry> get(UUID id);

  /** The entry that holds this exact name now. */
  Optional<Entry> find(Namespace namespace, @Nullable UUID parent, String name);

  /**
   * One page of a parent's entries that are not dropped, in order of name.
   *
   * @param after the last name of the page before, or empty for the first page
   */
  List<Entry> list(Namespace namespace, @Nullable UUID parent, String after, int limit);

  /** All of a parent's entries that are not dropped, in order of name. */
  default List<Entry> list(Namespace namespace, @Nullable UUID parent) {
    return list(namespace, parent, "", Integer.MAX_VALUE);
  }

  /** A namespace's entries under every parent, the dropped ones too, in any order. */
  List<Entry> all(Namespace namespace);

  /** Every dropped entry, in any order. */
  List<Entry> dropped();

  default Optional<Attachment> attachment(UUID subject, String kind, String key) {
    return attachments(subject, kind).stream().filter(found -> found.key().equals(key)).findAny();
  }

  /** A subject's attachments of one kind, in order of key. */
  default List<Attachment> attachments(UUID subject, String kind) {
    return attachmentsOf(subject).stream().filter(found -> found.kind().equals(kind)).toList();
  }

  /** Every subject's attachments of one kind, those of dropped entries too. */
  default List<Attachment> attachments(String kind) {
    return List.of();
  }

  /** A subject's attachments of every kind. */
  default List<Attachment> attachmentsOf(UUID subject) {
    return List.of();
  }
}
