package dev.tarn.operations.advice;

import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.operations.records.AttachmentKind;
import dev.tarn.policies.maintenance.FileHealth;
import dev.tarn.policies.maintenance.Recommendation;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * What the last look at a table found.
 *
 * @param inputs a hash of all that it depends on, but for the table's log
 * @param replayed false if the workload has yet to be replayed
 */
record Survey(
    long version,
    String inputs,
    Instant at,
    FileHealth health,
    List<Recommendation> recommendations,
    boolean replayed) {
  static final AttachmentKind<Survey> KIND =
      new AttachmentKind<>("table_survey", 1, Survey.class).unaudited();
  static final String KEY = "latest";

  static Optional<Survey> of(MetastoreReader store, UUID table) {
    return KIND.get(store, table, KEY);
  }
}
