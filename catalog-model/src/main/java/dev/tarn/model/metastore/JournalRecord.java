package dev.tarn.model.metastore;

import java.time.Instant;
import java.util.UUID;

/**
 * Something that happened, at a time in whole milliseconds.
 *
 * @param subject the id of the entry that it happened to, or of the metastore
 */
public record JournalRecord(String kind, UUID subject, Instant at, String json) {
  public JournalRecord {
    at = Instant.ofEpochMilli(at.toEpochMilli());
  }
}
