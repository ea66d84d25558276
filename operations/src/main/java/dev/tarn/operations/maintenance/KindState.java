package dev.tarn.operations.maintenance;

import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.operations.records.AttachmentKind;
import dev.tarn.policies.maintenance.BackOff;
import dev.tarn.policies.maintenance.Correction;
import dev.tarn.policies.maintenance.Decision;
import dev.tarn.policies.maintenance.OperationType;
import dev.tarn.policies.maintenance.Verdict;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of one type of maintenance on one table.
 *
 * @param decision the latest; null if the type does not concern the table
 * @param lastRun when an action last succeeded
 */
record KindState(
    @Nullable Decision decision,
    Seen seen,
    BackOff backOff,
    Correction correction,
    @Nullable Instant lastRun) {
  /**
   * What the decision was made from.
   *
   * @param inputs a hash of all but the table's log
   */
  record Seen(long version, String inputs, Instant at) {}

  static final AttachmentKind<KindState> KIND =
      new AttachmentKind<>("maintenance_state", 1, KindState.class).unaudited();

  private static final KindState NEW =
      new KindState(null, new Seen(-1, "", Instant.EPOCH), BackOff.NONE, Correction.NONE, null);

  static KindState of(MetastoreReader store, UUID table, OperationType type) {
    return KIND.get(store, table, type.name()).orElse(NEW);
  }

  KindState decided(@Nullable Decision next, Seen from) {
    return new KindState(
        next == null ? null : next.following(decision),
        from,
        next == null || next.verdict() == Verdict.SKIP ? BackOff.NONE : backOff,
        correction,
        lastRun);
  }

  KindState succeeded(Instant now) {
    return new KindState(decision, seen, BackOff.NONE, correction, now);
  }

  KindState withBackOff(BackOff next) {
    return new KindState(decision, seen, next, correction, lastRun);
  }

  KindState withCorrection(Correction next) {
    return new KindState(decision, seen, backOff, next, lastRun);
  }
}
