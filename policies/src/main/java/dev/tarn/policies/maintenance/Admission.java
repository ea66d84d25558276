package dev.tarn.policies.maintenance;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What may hold back work that the background loop finds worth doing.
 *
 * @param quietWindow the name of one that is open
 * @param spentBytes the cost of the past hour's background work
 * @param lastWrite the time of the table's newest commit; null if the loop itself has just made it
 * @param settle how long a table should be at rest first
 */
public record Admission(
    @Nullable String quietWindow,
    long spentBytes,
    long budgetBytes,
    @Nullable Instant lastWrite,
    Duration settle) {
  private static final String BEING_WRITTEN = "TABLE_BEING_WRITTEN";

  /** A table that is never at rest waits this many times {@link #settle}. */
  private static final int LONGEST_WAIT = 10;

  /** Owed work comes first, by deadline; then the rest, by what it gains. */
  public static final Comparator<Evaluation> MOST_VALUABLE_FIRST =
      Comparator.<Evaluation, Instant>comparing(
              each -> Objects.requireNonNullElse(each.deadline(), Instant.MAX))
          .thenComparing(each -> each.estimate().netBytes(), Comparator.reverseOrder());

  /** The evaluation with corrected estimates, and overruled if by those it no longer pays. */
  public static Evaluation corrected(Evaluation raw, Correction correction, Instant now) {
    Estimate estimate = correction.applyTo(raw.estimate(), now);
    Evaluation corrected = raw.withEstimate(estimate);
    if (!raw.worthRunning()
        || raw.deadline() != null
        || raw.estimate().netBytes() < 0
        || estimate.netBytes() >= 0) {
      return corrected;
    }
    return corrected.overruled(
        "BENEFIT_BELOW_COST",
        "Corrected by how earlier runs turned out, it would save %s and cost %s. Uncorrected: %s"
            .formatted(
                Amounts.bytes(estimate.benefitBytes()),
                Amounts.bytes(estimate.costBytes()),
                raw.reason()));
  }

  /** Why the work must wait, if it must. Work that is owed never does. */
  public Optional<Evaluation> obstacle(Evaluation wanted, @Nullable Decision last, Instant now) {
    if (wanted.deadline() != null) {
      return Optional.empty();
    }
    if (quietWindow != null) {
      return waiting(wanted, "QUIET_WINDOW", "The quiet window %s is open.".formatted(quietWindow));
    }
    // The last action may overshoot; otherwise one that exceeds the whole budget would never run.
    if (spentBytes >= budgetBytes) {
      return waiting(
          wanted,
          "BUDGET_EXHAUSTED",
          "The past hour's maintenance cost %s, of a budget of %s."
              .formatted(Amounts.bytes(spentBytes), Amounts.bytes(budgetBytes)));
    }
    Instant since = last != null && last.code().equals(BEING_WRITTEN) ? last.since() : now;
    if (lastWrite != null
        && now.isBefore(lastWrite.plus(settle))
        && now.isBefore(since.plus(settle.multipliedBy(LONGEST_WAIT)))) {
      return waiting(wanted, BEING_WRITTEN, "The table was written at %s.".formatted(lastWrite));
    }
    return Optional.empty();
  }

  private static Optional<Evaluation> waiting(Evaluation wanted, String code, String why) {
    return Optional.of(wanted.overruled(code, why + " Waiting: " + wanted.reason()));
  }
}
