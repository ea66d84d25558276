package dev.tarn.operations.advice;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.keys.AutoClustering;
import dev.tarn.operations.keys.KeyAdvice;
import dev.tarn.operations.keys.RecommendKeys;
import dev.tarn.operations.layout.TableLayout;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.workload.TableScan;
import dev.tarn.policies.maintenance.Amounts;
import dev.tarn.policies.maintenance.Recommendation;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Recommends keys from a replay of the table's workload. */
final class BetterKeys {
  private static final int FEWEST_FILTERED_SCANS = 5;

  /** A replay of this many queries is good for a while, whatever follows it. */
  private static final int ENOUGH_QUERIES = 50;

  private static final Duration BETWEEN_REPLAYS = Duration.ofMinutes(10);

  private final OperationContext context;
  private final TableHandle table;

  /** Whether predictive optimization chooses the keys, and so makes its own replays. */
  private final boolean automatic;

  BetterKeys(OperationContext context, TableHandle table, boolean lookedAfter) {
    this.context = context;
    this.table = table;
    automatic = lookedAfter && AutoClustering.isOn(context.lakehouse(), table);
  }

  /** Replays the workload if the effort allows. Gives false if that is left for later. */
  boolean replay(List<TableScan> scans, Surveys.Effort effort) {
    if (automatic
        || scans.stream().filter(scan -> !scan.filterColumns().isEmpty()).count()
            < FEWEST_FILTERED_SCANS) {
      return true;
    }
    Instant recent = context.lakehouse().clock().instant().minus(BETWEEN_REPLAYS);
    boolean pausing =
        advice()
            .filter(last -> last.queries() >= ENOUGH_QUERIES && last.at().isAfter(recent))
            .isPresent();
    if (effort == Surveys.Effort.QUICK || (effort == Surveys.Effort.BACKGROUND && pausing)) {
      return false;
    }
    RecommendKeys.recent(context, table);
    return true;
  }

  Optional<Recommendation> recommendation() {
    return advice().flatMap(advice -> advice.better().map(option -> recommend(advice, option)));
  }

  /** The last replay, unless the keys have changed since. */
  private Optional<KeyAdvice> advice() {
    List<String> keys =
        TableLayout.keys(table.table().latest()).stream().map(ColumnPath::toString).toList();
    return RecommendKeys.remembered(context.lakehouse(), table.id())
        .filter(advice -> advice.current().keys().equals(keys));
  }

  private Recommendation recommend(KeyAdvice advice, KeyAdvice.Option option) {
    String evidence =
        String.format(
            Locale.ROOT,
            "In a replay of %s, the keys (%s) skip %.1f%% of the bytes, and the present layout %.1f%%. Switching rewrites %s.",
            Amounts.count(advice.queries(), "scan"),
            String.join(", ", option.keys()),
            100 * option.pruningRate(),
            100 * advice.current().pruningRate(),
            Amounts.bytes(option.rewriteBytes()));
    String statement =
        automatic
            ? "OPTIMIZE " + table.catalogName().quoted() + " EXTENDED"
            : option.statement(table);
    return Recommendation.of(Recommendation.Type.BETTER_CLUSTERING_KEYS, evidence, statement)
        .withFigure("clustering_columns", String.join(",", option.keys()))
        .withFigure("pruning_rate", option.pruningRate())
        .withFigure("current_pruning_rate", advice.current().pruningRate())
        .withFigure("rewrite_bytes", option.rewriteBytes());
  }
}
