package dev.tarn.operations.keys;

import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.layout.TableLayout;
import dev.tarn.operations.maintenance.Maintenance;
import dev.tarn.operations.maintenance.Occasion;
import dev.tarn.operations.maintenance.Outcome;
import dev.tarn.operations.maintenance.Proposal;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.workload.FilterHistory;
import dev.tarn.operations.workload.Workloads;
import dev.tarn.policies.keys.Reclustering;
import dev.tarn.policies.keys.Workload;
import dev.tarn.policies.maintenance.Amounts;
import dev.tarn.policies.maintenance.Estimate;
import dev.tarn.policies.maintenance.Evaluation;
import dev.tarn.policies.maintenance.OperationType;
import dev.tarn.storage.table.Snapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Chooses the keys of a table that is clustered automatically. It rewrites nothing. */
public final class KeySelection implements Maintenance {
  /** Fewer target files than this leave little to skip. */
  private static final int FEWEST_FILES = 4;

  /** Keys that were given up are not taken again for this long. */
  private static final Duration NO_RETURN = Duration.ofDays(7);

  @Override
  public OperationType type() {
    return OperationType.AUTO_CLUSTERING_COLUMN_SELECTION;
  }

  @Override
  public Optional<Proposal> evaluate(
      OperationContext context, TableHandle table, Occasion occasion) {
    FilterHistory.closeDays(context.lakehouse(), table.id());
    Snapshot snapshot = table.table().latest();
    if (!AutoClustering.isOn(context.lakehouse().metastore(), table.entry(), snapshot)) {
      return Optional.empty();
    }
    long target = TableLayout.target(snapshot);
    if (snapshot.sizeInBytes() < target * FEWEST_FILES) {
      return Optional.of(
          Proposal.skip(
              Evaluation.skip(
                      "TABLE_TOO_SMALL",
                      "The table has %s. Keys are chosen from %d files of the target size, %s."
                          .formatted(
                              Amounts.bytes(snapshot.sizeInBytes()),
                              FEWEST_FILES,
                              Amounts.bytes(target)))
                  .withFigure("table_bytes", snapshot.sizeInBytes())
                  .withFigure("target_file_bytes", target)));
    }
    return Optional.of(judge(new TableStudy(context, table, Workloads.KEPT_FOR), occasion));
  }

  private static Proposal judge(TableStudy study, Occasion occasion) {
    Lakehouse lakehouse = study.context().lakehouse();
    List<KeyChange> changes = KeyChange.of(lakehouse, study.table().id());
    Workload unserved =
        study.workload().since(changes.isEmpty() ? 0 : changes.get(changes.size() - 1).version());
    if (unserved.size() < Workload.FEWEST_QUERIES) {
      return Proposal.skip(
          Evaluation.skip(
                  "TOO_FEW_QUERIES",
                  "The table has had %s with a filter %s. Keys are chosen from %d."
                      .formatted(
                          Amounts.count(unserved.size(), "scan"),
                          changes.isEmpty() ? "lately" : "since its keys were chosen",
                          Workload.FEWEST_QUERIES))
              .withFigure("filtered_scans", unserved.size()));
    }
    if (study.workload().settling()) {
      return Proposal.skip(
          Evaluation.skip(
                  "WORKLOAD_CHANGING",
                  "Of the last %s, the newest filter on other columns. The next few will show whether the earlier filters have ended."
                      .formatted(Amounts.count(study.workload().size(), "scan")))
              .withFigure("filtered_scans", study.workload().size()));
    }
    KeyAdvice advice =
        RecommendKeys.fresh(lakehouse, study.table())
            .filter(last -> occasion == Occasion.BACKGROUND && last.better().isEmpty())
            .orElseGet(() -> RecommendKeys.remembering(study));
    if (advice.better().isEmpty()) {
      return Proposal.skip(
          withFigures(
              Evaluation.skip("ALREADY_WELL_CLUSTERED", noBetterKeys(advice)),
              advice,
              advice.options().get(0)));
    }
    Instant lately = lakehouse.clock().instant().minus(NO_RETURN);
    List<List<String>> givenUp =
        changes.stream()
            .filter(change -> change.at().isAfter(lately))
            .map(KeyChange::formerKeys)
            .toList();
    return advice.allBetter().stream()
        .filter(option -> !givenUp.contains(study.physical(option.paths())))
        .findFirst()
        .map(option -> weigh(study, unserved, advice, option))
        .orElseGet(
            () -> {
              KeyAdvice.Option best = advice.options().get(0);
              return Proposal.skip(
                  withFigures(
                      Evaluation.skip(
                          "KEYS_CHANGED_RECENTLY",
                          "%s But the table gave those keys up less than %d days ago."
                              .formatted(comparison(advice, best), NO_RETURN.toDays())),
                      advice,
                      best));
            });
  }

  /** Only what the present keys have really lost counts, so that each change pays for itself. */
  private static Proposal weigh(
      TableStudy study, Workload unserved, KeyAdvice advice, KeyAdvice.Option option) {
    Reclustering plan =
        study.reclustering(
            TableLayout.goal(study.snapshot(), option.paths(), option.cuts()), unserved);
    String scans = Amounts.count(unserved.size(), "scan");
    if (plan.files().isEmpty()) {
      long saved =
          Math.round(
              Math.max(0, unserved.shareOf(study.files()) - (1 - option.pruningRate()))
                  * unserved.size()
                  * advice.tableBytes());
      String reason =
          "%s That would have saved the last %s about %s, less than rewriting the table's %s, or any part of it, costs."
              .formatted(
                  comparison(advice, option),
                  scans,
                  Amounts.bytes(saved),
                  Amounts.bytes(option.rewriteBytes()));
      return Proposal.skip(
          withFigures(Evaluation.skip("BENEFIT_BELOW_COST", reason), advice, option)
              .withEstimate(Estimate.of(option.rewriteBytes(), saved)));
    }
    String reason =
        "%s Rewriting %s would have saved the last %s %s."
            .formatted(
                comparison(advice, option),
                Amounts.bytes(plan.bytes()),
                scans,
                Amounts.bytes(plan.savedBytes()));
    // The rewrite is CLUSTERING's work, and its cost is counted there.
    Estimate estimate =
        Estimate.of(0, plan.savedBytes() - plan.bytes())
            .withBytesPerQuery(1 - advice.presentRate(), 1 - option.pruningRate());
    return new Proposal(
        withFigures(Evaluation.run("BETTER_KEYS", reason, estimate), advice, option)
            .withFigure("rewrite_bytes", plan.bytes())
            .withFigure("saved_bytes", plan.savedBytes()),
        () -> {
          boolean changed = KeyChange.make(study, option);
          return Outcome.of(0)
              .withMetric("old_clustering_columns", String.join(",", advice.current().keys()))
              .withMetric(
                  "new_clustering_columns",
                  String.join(",", (changed ? option : advice.current()).keys()))
              .withMetric("has_column_selection_changed", changed)
              .withMetric(
                  "additional_reason",
                  changed ? reason : "A person set the table's layout meanwhile.");
        });
  }

  static String noBetterKeys(KeyAdvice advice) {
    return "Replaying %s, %s skips %s of the bytes, and no other keys do clearly better."
        .formatted(
            Amounts.count(advice.queries(), "scan"),
            name(advice.current()),
            percent(advice.current().pruningRate()));
  }

  static String comparison(KeyAdvice advice, KeyAdvice.Option option) {
    return "Replaying %s, %s would skip %s of the bytes, against %s for %s."
        .formatted(
            Amounts.count(advice.queries(), "scan"),
            name(option),
            percent(option.pruningRate()),
            percent(advice.current().pruningRate()),
            name(advice.current()));
  }

  private static String name(KeyAdvice.Option option) {
    return option.keys().isEmpty()
        ? "the layout without keys"
        : "clustering by (" + String.join(", ", option.keys()) + ")";
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }

  private static Evaluation withFigures(
      Evaluation evaluation, KeyAdvice advice, KeyAdvice.Option best) {
    return evaluation
        .withFigure("filtered_scans", advice.queries())
        .withFigure(
            "current_pruning_rate",
            String.format(Locale.ROOT, "%.4f", advice.current().pruningRate()))
        .withFigure("best_pruning_rate", String.format(Locale.ROOT, "%.4f", best.pruningRate()))
        .withFigure("best_clustering_columns", String.join(",", best.keys()));
  }
}
