package dev.tarn.model.metastore;

import dev.tarn.model.errors.GeneralError;
import java.util.UUID;

/** A metastore inside a transaction. Its reads see its own changes. */
public interface MetastoreWriter extends MetastoreReader {
  /** Adds the entry, or replaces the one that has its id. */
  void put(Entry entry);

  /** Forgets an entry and its attachments for good. Callers delete its children first. */
  void delete(UUID id);

  /** Adds the attachment, or replaces the one of its subject, kind and key. */
  default void attach(Attachment attachment) {
    throw GeneralError.UNSUPPORTED_FEATURE.with(
        "This metastore cannot keep a " + attachment.kind() + ".");
  }

  /** Removes an attachment, if it is there. */
  default void detach(UUID subject, String kind, String key) {}
}
