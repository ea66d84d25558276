package dev.tarn.model.metastore;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Records that are added and never changed. They outlive their subjects. A reader sees all that was
 * appended before it, in either way; a null subject stands for every subject.
 */
public interface Journal {
  /** Keeps the records durably. Inside a metastore's transaction, that is part of it. */
  void append(List<JournalRecord> records);

  /** Returns at once. A crash may lose the last second's records; a stop loses none. */
  void appendLater(JournalRecord record);

  /** Visits the records from a time and before another, oldest first. */
  void scan(
      String kind,
      @Nullable UUID subject,
      Instant from,
      Instant until,
      Consumer<JournalRecord> visitor);

  /** The newest records, newest first. */
  List<JournalRecord> newest(String kind, @Nullable UUID subject, int limit);

  void forget(String kind, UUID subject);

  /** Removes the records before a time, and all but the newest {@code kept} of the rest. */
  void trim(String kind, Instant before, int kept);
}
