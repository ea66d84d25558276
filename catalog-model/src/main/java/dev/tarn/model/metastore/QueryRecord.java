package dev.tarn.model.metastore;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A statement that has ended: one row of {@code system.query.history}. */
public record QueryRecord(
    UUID id,
    String text,
    Stamp started,
    long durationMillis,
    Status status,
    @Nullable String error,
    Work work) {
  public enum Status {
    FINISHED,
    FAILED,
    CANCELED
  }

  /** What the statement read and gave. */
  public record Work(long readFiles, long prunedFiles, long readBytes, long producedRows) {}
}
