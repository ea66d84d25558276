package dev.tarn.operations.lifecycle;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.maintenance.Scopes;
import dev.tarn.policies.lifecycle.AgedRows;
import dev.tarn.policies.lifecycle.Effect;
import dev.tarn.policies.lifecycle.Lifecycle;
import dev.tarn.policies.lifecycle.Problem;
import dev.tarn.policies.lifecycle.Rule;
import dev.tarn.policies.lifecycle.Source;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One table's life cycle as a reader may see it.
 *
 * @param problems why rules that reach the table do not work there
 * @param graceEnds null once every rule may delete in the background
 * @param clones those that may still hold rows which were removed here
 * @param storage null for a reader who may not see figures of the table's rows
 */
public record LifecycleReport(
    ObjectName name,
    Entry table,
    Lifecycle lifecycle,
    Instant at,
    List<String> problems,
    @Nullable Instant graceEnds,
    List<String> clones,
    @Nullable Storage storage) {

  /**
   * @param oldestRow by the column of the {@linkplain #leadingRule leading rule}
   * @param bytesGoneBy when the deleted rows leave the disk or, if there are none, the oldest row
   * @param pendingRows those that have expired or been erased, and are still on disk
   */
  public record Storage(
      @Nullable Instant oldestRow,
      @Nullable Instant bytesGoneBy,
      long pendingRows,
      Tier hot,
      Tier archive) {}

  public record Tier(long bytes, double monthlyCost) {}

  public String tableType() {
    return Scopes.isManaged(table) ? "MANAGED" : "EXTERNAL";
  }

  public String status() {
    if (lifecycle.isHeld()) {
      return "LEGAL_HOLD";
    }
    if (!problems.isEmpty()) {
      return "NOT_COMPLIANT";
    }
    if (graceEnds != null) {
      return "GRACE_PERIOD";
    }
    return lifecycle.rules().isEmpty() ? "NOT_COVERED" : "COMPLIANT";
  }

  /** The earliest expiry or, without one, the earliest archival, or else a minimum. */
  public Optional<Rule> leadingRule() {
    return leadingRule(lifecycle, at);
  }

  static Optional<Rule> leadingRule(Lifecycle lifecycle, Instant at) {
    return Stream.of(Effect.DELETE, Effect.ARCHIVE, Effect.RETAIN)
        .flatMap(effect -> lifecycle.prevailing(effect, at).stream())
        .findFirst();
  }

  /** The source of the leading rule or, without one, of a rule that cannot run, or of a hold. */
  public Optional<Source> source() {
    return leadingRule()
        .map(Rule::source)
        .or(() -> lifecycle.problems().stream().map(Problem::source).findFirst())
        .or(() -> lifecycle.holds().stream().findFirst());
  }

  /** Rows from before this are expired now. */
  public Optional<Instant> cutoff() {
    return Optional.of(lifecycle.expired(at)).filter(rows -> !rows.isNone()).map(AgedRows::cutoff);
  }
}
