package dev.tarn.operations.lifecycle;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.predicates.Predicate;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.history.Vacuum;
import dev.tarn.operations.maintenance.Maintenance;
import dev.tarn.operations.maintenance.Occasion;
import dev.tarn.operations.maintenance.Outcome;
import dev.tarn.operations.maintenance.PredictiveSetting;
import dev.tarn.operations.maintenance.Proposal;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.policies.lifecycle.AgedRows;
import dev.tarn.policies.lifecycle.Effect;
import dev.tarn.policies.lifecycle.Lifecycle;
import dev.tarn.policies.lifecycle.Rule;
import dev.tarn.policies.maintenance.Estimate;
import dev.tarn.policies.maintenance.Evaluation;
import dev.tarn.policies.maintenance.OperationType;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.table.Pin;
import dev.tarn.storage.table.Snapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Predictive optimization's DELETE: expires the rows that a table's life cycle says are due. */
public final class ExpiryMaintenance implements Maintenance {
  /** Time alone makes rows expire. */
  static final Duration RECHECK = Duration.ofHours(1);

  /** The least time between two expiries that rewrite a file for a few rows, in the background. */
  private static final Duration SPACING = Duration.ofHours(6);

  @Override
  public OperationType type() {
    return OperationType.DELETE;
  }

  @Override
  public boolean hasDeadlines() {
    return true;
  }

  @Override
  public String inputs(Lakehouse lakehouse, Entry table) {
    String rules = Lifecycles.fingerprint(lakehouse.metastore(), table);
    return rules.isEmpty()
        ? ""
        : rules
            + PredictiveSetting.of(lakehouse.metastore(), table).enabled()
            + Lifecycles.settings(lakehouse).gracePeriod();
  }

  @Override
  public Optional<Proposal> evaluate(
      OperationContext context, TableHandle table, Occasion occasion) {
    String rules = ExpireRows.fingerprint(context, table);
    if (rules.isEmpty()) {
      return Optional.empty();
    }
    Pin pin = table.table().pinLatest();
    context.onClose(pin::close);
    Snapshot snapshot = pin.snapshot();
    Lifecycle lifecycle = Lifecycles.of(context, table, snapshot.metadata());
    if (!lifecycle.covers(Effect.DELETE)) {
      return Optional.empty();
    }
    Instant now = context.lakehouse().clock().instant();
    AgedRows expired = lifecycle.expired(now);
    if (lifecycle.isHeld()) {
      return skip(
          "LEGAL_HOLD", "Held by %s.".formatted(lifecycle.holds().get(0)), now.plus(RECHECK));
    }
    String notes = notes(lifecycle, now);
    if (expired.isNone()) {
      return skip("NOT_COMPLIANT", "Nothing is deleted." + notes, now.plus(RECHECK));
    }
    if (occasion == Occasion.BACKGROUND) {
      Function<Rule, Instant> graceEnds =
          rule -> Coverage.graceEnds(context.lakehouse(), table.id(), rule);
      List<Rule> ready =
          expired.rules().stream().filter(rule -> !graceEnds.apply(rule).isAfter(now)).toList();
      if (ready.isEmpty()) {
        Instant first = Collections.min(expired.rules().stream().map(graceEnds).toList());
        return skip(
            "GRACE_PERIOD",
            "The table is newly covered by %s. The grace period ends at %s.%s"
                .formatted(expired.strictest(), first, notes),
            first);
      }
      expired = new AgedRows(ready, expired.minimums(), now);
      Optional<Instant> next = nextTurn(context, table, snapshot, expired);
      if (next.isPresent()) {
        return skip(
            "EXPIRED_RECENTLY",
            "No whole file has expired since the last expiry. The next is at %s.%s"
                .formatted(next.get(), notes),
            now.plus(RECHECK));
      }
    }
    return propose(context, table, snapshot, expired, rules, notes);
  }

  private static Optional<Instant> nextTurn(
      OperationContext context, TableHandle table, Snapshot snapshot, AgedRows expired) {
    Predicate predicate = expired.predicate();
    List<DataFile> files = snapshot.files(predicate);
    if (files.isEmpty()
        || files.stream().anyMatch(file -> predicate.mustMatch(snapshot.statistics(file)))) {
      return Optional.empty();
    }
    return Removals.of(context.lakehouse().metastore(), table.id()).stream()
        .filter(removal -> removal.expiry() != null)
        .map(removal -> removal.deleted().at().plus(SPACING))
        .filter(expired.now()::isBefore)
        .max(Comparator.naturalOrder());
  }

  private static Optional<Proposal> propose(
      OperationContext context,
      TableHandle table,
      Snapshot snapshot,
      AgedRows expired,
      String rules,
      String notes) {
    Instant now = expired.now();
    AgedData data = AgedData.count(context, snapshot, snapshot.files(), expired);
    // Rows that someone deleted before their time must leave the disk when it comes, too.
    boolean hidden =
        snapshot.files(expired.predicate()).stream().anyMatch(file -> file.deletedRows() > 0)
            && Removals.underWay(context.lakehouse().metastore(), table.id()).stream()
                .allMatch(each -> each.purge() != null);
    if (data.rows() == 0 && !hidden && !historyOutlivesPolicy(context, table, expired)) {
      return skip(
          "NOTHING_EXPIRED",
          "No row is from before %s, by %s.%s"
              .formatted(expired.cutoff(), expired.strictest(), notes),
          now.plus(RECHECK));
    }
    Evaluation evaluation =
        Evaluation.run(
                "ROWS_EXPIRED",
                "%s are from before %s, by %s. Whole files: %d; files to read: %d.%s"
                    .formatted(
                        data,
                        expired.cutoff(),
                        expired.strictest(),
                        data.wholeFiles(),
                        data.otherFiles(),
                        notes),
                Estimate.of(0, data.bytes()))
            .withFigure("rows", data.rows())
            .withFigure("bytes", data.bytes())
            .withFigure("cutoff", expired.cutoff())
            .withFigure("policy", expired.strictest())
            .withDeadline(now)
            .withRecheckAt(now.plus(RECHECK));
    return Optional.of(
        new Proposal(
            evaluation,
            () -> {
              ExpireRows.Report done = ExpireRows.run(context, table, snapshot, expired, rules);
              return Outcome.of(context.reads().readBytes())
                  .withMetric("number_of_read_files", context.reads().readFiles())
                  .withMetric("number_of_deleted_rows", done.rows())
                  .withMetric("amount_of_data_deleted_bytes", done.bytes());
            }));
  }

  /**
   * Whether files that left the table before the cut-off are still on disk, as when an owner
   * deletes rows early and keeps history for long. An ordinary VACUUM gets a week to come first.
   */
  private static boolean historyOutlivesPolicy(
      OperationContext context, TableHandle table, AgedRows expired) {
    Duration age =
        Collections.max(
            List.of(
                Duration.between(expired.cutoff(), expired.now()),
                Lifecycle.LONGEST_FILE_RETENTION.multipliedBy(2)));
    return expired.rules().stream().anyMatch(rule -> rule.source().isPolicy())
        && Removals.underWay(context.lakehouse().metastore(), table.id()).isEmpty()
        && !Vacuum.overridingRetention(context, table, new Vacuum.Options(age, false, true))
            .files()
            .isEmpty();
  }

  private static String notes(Lifecycle lifecycle, Instant now) {
    return Stream.of(
            lifecycle.problems(Effect.DELETE),
            lifecycle.problems(Effect.RETAIN),
            lifecycle.conflicts(now))
        .flatMap(List::stream)
        .map(note -> " " + note + ".")
        .collect(Collectors.joining());
  }

  static Optional<Proposal> skip(String code, String reason, Instant recheckAt) {
    return Optional.of(Proposal.skip(Evaluation.skip(code, reason).withRecheckAt(recheckAt)));
  }
}
