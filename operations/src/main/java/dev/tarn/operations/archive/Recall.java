package dev.tarn.operations.archive;

import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.operations.records.AttachmentKind;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/**
 * What UNARCHIVE asked for: the rows that were cold at one time stay out of the archive until
 * another. Those still in the archive are not affected, so no condition needs to be kept.
 */
record Recall(Instant at, Instant until) {
  private static final AttachmentKind<Recall> KIND =
      new AttachmentKind<>("archive_recall", 1, Recall.class);

  static Optional<Recall> of(MetastoreReader store, UUID table, Instant now) {
    return KIND.get(store, table, "").filter(recall -> recall.until().isAfter(now));
  }

  /** A later recall never cuts an earlier one short. */
  static Recall add(MetastoreWriter store, UUID table, Instant now, Duration period) {
    Instant until = now.plus(period);
    Recall recall =
        new Recall(
            now, of(store, table, now).map(Recall::until).filter(until::isBefore).orElse(until));
    KIND.put(store, table, "", recall);
    return recall;
  }
}
