package dev.tarn.policies.keys;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.model.predicates.Statistics;
import dev.tarn.policies.layout.CutTree;
import dev.tarn.policies.layout.KeySample;
import dev.tarn.policies.layout.LayoutFile;
import dev.tarn.policies.layout.SampledBoxes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Runs a workload's filters against the files that a layout would make of a sample. */
public final class Replay {
  /** With fewer, a box's ranges are chance. A larger table is then replayed with larger files. */
  private static final int FEWEST_ROWS_PER_BOX = 40;

  private final TableSample sample;
  private final Workload workload;
  private final ToDoubleFunction<Statistics> reader;
  private final SampledBoxes boxes;
  private final Map<List<ColumnRange>, Double> readsByRanges = new HashMap<>();
  private final double rowsPerFile;
  private final double fewestRowsPerFile;
  private final Map<Layout, Double> shares = new HashMap<>();

  public Replay(TableSample sample, Workload workload, long target) {
    this.sample = sample;
    this.workload = workload;
    reader = workload.reader();
    long rows = LayoutFile.liveRows(sample.files());
    boxes =
        new SampledBoxes(
            new KeySample(
                sample.columns().size(),
                sample.rows().stream().map(TableSample.Row::values).toList(),
                rows),
            sample.columns().stream()
                .map(column -> SampledBoxes.enclosing(sample.files(), column))
                .toList());
    rowsPerFile = (double) rows * target / Math.max(1, LayoutFile.liveBytes(sample.files()));
    fewestRowsPerFile = (double) rows * FEWEST_ROWS_PER_BOX / Math.max(1, sample.rows().size());
  }

  /** The share of the bytes that an average query would read. */
  public double share(Layout layout) {
    return shares.computeIfAbsent(layout, unused -> share(layout, rowsPerFile));
  }

  /** The same where it is known how many rows fill a file once they are sorted so. */
  public double share(Layout layout, double fileRows) {
    return Arrays.stream(readsOfRows(layout, fileRows)).average().orElse(0)
        / Math.max(1, workload.size());
  }

  /** How many rows fill a file now. */
  public double rowsPerFile() {
    return rowsPerFile;
  }

  public CutTree tree(Layout layout, double fileRows) {
    return boxes.tree(positions(layout), layout.cuts(), Math.max(fileRows, fewestRowsPerFile));
  }

  private List<Integer> positions(Layout layout) {
    return layout.keys().stream().map(sample.columns()::indexOf).toList();
  }

  /** For each sampled row, how many times the workload would read it. */
  double[] readsOfRows(Layout layout) {
    return readsOfRows(layout, rowsPerFile);
  }

  private double[] readsOfRows(Layout layout, double fileRows) {
    List<ColumnPath> columns = sample.columns();
    double[] reads = new double[sample.rows().size()];
    for (SampledBoxes.Box box : boxes.cut(positions(layout), tree(layout, fileRows))) {
      Map<ColumnPath, ColumnRange> ranges = new HashMap<>();
      IntStream.range(0, columns.size())
          .forEach(i -> ranges.put(columns.get(i), box.ranges().get(i)));
      // Layouts that are tried in turn share many boxes.
      double times =
          readsByRanges.computeIfAbsent(
              box.ranges(),
              unused ->
                  reader.applyAsDouble(column -> ranges.getOrDefault(column, ColumnRange.UNKNOWN)));
      box.rows().forEach(row -> reads[row] = times);
    }
    return reads;
  }
}
