package dev.tarn.operations.keys;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.layout.TableLayout;
import dev.tarn.operations.layout.TableSampler;
import dev.tarn.operations.statistics.AnalyzeTable;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.workload.ColumnNames;
import dev.tarn.policies.keys.KeySearch;
import dev.tarn.policies.keys.Layout;
import dev.tarn.policies.keys.Reclustering;
import dev.tarn.policies.keys.Replay;
import dev.tarn.policies.keys.TableSample;
import dev.tarn.policies.keys.Workload;
import dev.tarn.policies.layout.ClusteringGoal;
import dev.tarn.policies.layout.CutPreferences;
import dev.tarn.policies.layout.LayoutFile;
import dev.tarn.storage.table.Pin;
import dev.tarn.storage.table.Snapshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table and its recent workload, with a sample that is drawn when first needed.
 */
final class TableStudy {
  private static final int MOST_SAMPLED_COLUMNS = 12;
  private static final int MOST_CANDIDATE_COLUMNS = 8;
  private static final int MOST_OPTIONS = 5;

  /** With this share of its bytes clustered, a table shows what its keys are worth. */
  private static final double MOSTLY = 0.9;

  /** A lead of less than this, as a share of the table, is within a sample's error. */
  private static final double NOTICEABLE = 0.01;

  /** Each trial file takes a scan of the whole table; together they may scan this much. */
  private static final long TRIAL_BYTES = 160L << 20;

  /**
   * Below this share of the table read, the number of files moves a rate by less than a point or
   * two.
   */
  private static final double WORTH_A_TRIAL = 0.04;

  private final Map<Layout, Double> trials = new HashMap<>();
  private final OperationContext context;
  private final TableHandle table;
  private final Snapshot snapshot;
  private final RecentScans recent;
  private final Workload workload;
  private final List<LayoutFile> files;
  private @Nullable TableSample sample;

  TableStudy(OperationContext context, TableHandle table, Duration window) {
    this.context = context;
    this.table = table;
    Pin pin = table.table().pinLatest();
    context.onClose(pin::close);
    snapshot = pin.snapshot();
    recent = RecentScans.of(context.lakehouse(), table, window);
    workload = recent.workload(snapshot.metadata());
    files = TableLayout.files(snapshot, Set.of());
  }

  OperationContext context() {
    return context;
  }

  TableHandle table() {
    return table;
  }

  Snapshot snapshot() {
    return snapshot;
  }

  RecentScans recent() {
    return recent;
  }

  Workload workload() {
    return workload;
  }

  List<LayoutFile> files() {
    return files;
  }

  /** Sorted physical names. */
  List<String> physical(List<ColumnPath> columns) {
    return columns.stream()
        .map(column -> ColumnNames.physical(snapshot.metadata(), column))
        .sorted()
        .toList();
  }

  /** The files that it pays to cut anew, for these queries. */
  Reclustering reclustering(ClusteringGoal goal, Workload queries) {
    return Reclustering.plan(files, goal, queries, this::sample);
  }

  private TableSample sample() {
    if (sample == null) {
      sample =
          TableSampler.draw(
              context,
              snapshot,
              Stream.concat(
                      workload.columns().stream().limit(MOST_SAMPLED_COLUMNS),
                      TableLayout.keys(snapshot).stream())
                  .distinct()
                  .toList());
    }
    return sample;
  }

  KeyAdvice advice() {
    ClusteringGoal goal = TableLayout.goal(snapshot);
    long bytes = LayoutFile.liveBytes(files);
    long unclustered =
        goal.keys().isEmpty()
            ? 0
            : LayoutFile.liveBytes(files.stream().filter(file -> !goal.places(file)).toList());
    double present = workload.shareOf(files);
    double current = present;
    List<KeyAdvice.Option> options = new ArrayList<>();
    if (workload.size() > 0 && LayoutFile.liveRows(files) > 0) {
      Replay replay = new Replay(sample(), workload, goal.target());
      List<KeySearch.Candidate> candidates =
          new KeySearch(replay, this::usualCuts)
              .best(candidateColumns(), MOST_OPTIONS).stream()
                  .map(found -> tried(replay, found.layout()))
                  .toList();
      double ideal =
          goal.keys().isEmpty()
              ? present
              : tried(replay, new Layout(goal.keys(), goal.preferences())).share();
      current = unclustered > bytes * (1 - MOSTLY) ? ideal : present;
      for (KeySearch.Candidate candidate : candidates) {
        boolean gains = KeyAdvice.isClearGain(ideal, candidate.share());
        // Keys that lead only by chance, or only because their files would be fresh, are no advice.
        boolean misleading = candidate.share() < current && candidate.share() > ideal - NOTICEABLE;
        if (gains || !(misleading || candidate.layout().hasKeys(goal.keys()))) {
          options.add(option(candidate, bytes));
        }
      }
    }
    options.add(
        0,
        new KeyAdvice.Option(
            names(goal.keys()),
            snapshot.properties().get(TableLayout.CUTS),
            1 - current,
            true,
            unclustered));
    options.sort(Comparator.comparingDouble(KeyAdvice.Option::pruningRate).reversed());
    return new KeyAdvice(
        context.lakehouse().clock().instant(),
        workload.size(),
        bytes,
        1 - present,
        List.copyOf(options));
  }

  /** Sorted rows take more or less room than they did, and so make more or fewer files to skip. */
  private KeySearch.Candidate tried(Replay replay, Layout layout) {
    double share = replay.share(layout);
    if (share >= WORTH_A_TRIAL && (trials.size() + 1) * snapshot.sizeInBytes() <= TRIAL_BYTES) {
      trials.computeIfAbsent(
          layout,
          unused ->
              replay.share(layout, TableSampler.rowsPerFile(context, snapshot, layout, replay)));
    }
    return new KeySearch.Candidate(layout, trials.getOrDefault(layout, share));
  }

  private KeyAdvice.Option option(KeySearch.Candidate candidate, long bytes) {
    Layout layout = candidate.layout();
    return new KeyAdvice.Option(
        names(layout.keys()),
        layout.cuts().equals(usualCuts(layout.keys())) ? null : TableLayout.text(layout.cuts()),
        1 - candidate.share(),
        false,
        bytes);
  }

  private CutPreferences usualCuts(List<ColumnPath> keys) {
    return TableLayout.goal(snapshot, keys, null).preferences();
  }

  private List<ColumnPath> candidateColumns() {
    List<ColumnPath> sampled = workload.columns().stream().limit(MOST_SAMPLED_COLUMNS).toList();
    return AnalyzeTable.mayGetFileStatistics(
            snapshot.metadata().withPartitionColumns(List.of()), sampled)
        .stream()
        .limit(MOST_CANDIDATE_COLUMNS)
        .toList();
  }

  private static List<String> names(List<ColumnPath> keys) {
    return keys.stream().map(ColumnPath::toString).toList();
  }
}
