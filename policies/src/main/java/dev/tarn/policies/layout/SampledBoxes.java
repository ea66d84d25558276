package dev.tarn.policies.layout;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.ColumnRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The files that a layout would give, as far as a sample shows them. */
public final class SampledBoxes {
  /** Rows beyond a box's bound, in gaps between its own rows, that chance alone may have missed. */
  private static final int MISSED_GAPS = 6;

  /** Files' statistics keep this much of a string, and a sample need keep no more. */
  public static final int STRING_PREFIX = 32;

  private final KeySample sample;
  private final List<ColumnRange> table;

  /**
   * One box.
   *
   * @param rows positions in the sample
   * @param ranges one for each column of the sample
   */
  public record Box(List<Integer> rows, List<ColumnRange> ranges) {}

  /**
   * @param sample holds every column that queries filter on, keys or not
   * @param table for each of them, its range in the whole table
   */
  public SampledBoxes(KeySample sample, List<ColumnRange> table) {
    this.sample = sample;
    this.table = table;
  }

  /** The range that holds all of these files' values. */
  public static ColumnRange enclosing(List<LayoutFile> files, ColumnPath column) {
    return KeyRanges.enclosing(files, column);
  }

  /** The tree that OPTIMIZE would build over the columns at these positions. */
  public CutTree tree(List<Integer> keys, CutPreferences preferences, double rowsPerFile) {
    return TreeBuilder.build(sample.select(keys), preferences, rowsPerFile);
  }

  /** Cuts the sample by such a tree. */
  public List<Box> cut(List<Integer> keys, CutTree tree) {
    List<Box> boxes = new ArrayList<>();
    route(tree, sample.select(keys), IntStream.range(0, sample.size()).toArray(), boxes);
    return boxes;
  }

  private void route(CutTree node, KeySample keys, int[] rows, List<Box> boxes) {
    if (node instanceof CutTree.Cut cut) {
      RankedKey key = keys.keys().get(cut.boundary().key());
      route(cut.left(), keys, key.side(rows, cut.boundary(), true), boxes);
      route(cut.right(), keys, key.side(rows, cut.boundary(), false), boxes);
    } else if (rows.length > 0) {
      // Rows that are spread by chance give files that all have the same ranges.
      boxes.add(
          new Box(
              Arrays.stream(rows).boxed().toList(),
              sample.keys().stream().map(column -> range(column, rows)).toList()));
    }
  }

  /**
   * A file has far more rows than its sample, so it holds rarer values too. A bound that only
   * chance keeps from the column's end is moved there; otherwise filters on outliers would seem to
   * prune.
   */
  private ColumnRange range(RankedKey column, int[] rows) {
    ColumnRange whole = table.get(column.position());
    int nullRanks = column.value(0) == null ? 1 : 0;
    int least = Integer.MAX_VALUE;
    int most = -1;
    boolean nulls = false;
    for (int row : rows) {
      int rank = column.rank(row);
      nulls |= rank < nullRanks;
      if (rank >= nullRanks) {
        least = Math.min(least, rank);
        most = Math.max(most, rank);
      }
    }
    if (most < 0) {
      return ColumnRange.ALL_NULL;
    }
    double missed =
        (double) MISSED_GAPS * (column.rowsBelow(most + 1) - column.rowsBelow(least)) / rows.length;
    boolean varies = least < most;
    boolean reachesLow = varies && column.rowsBelow(least) <= missed;
    boolean reachesHigh = varies && sample.size() - column.rowsBelow(most + 1) <= missed;
    return new ColumnRange(
        reachesLow ? whole.min() : column.value(least),
        reachesHigh ? whole.max() : above(column.value(most)),
        nulls || (reachesLow && whole.mayHaveNulls()),
        true);
  }

  private static @Nullable Object above(@Nullable Object max) {
    return max instanceof String text && text.length() >= STRING_PREFIX
        ? text + Character.toString(Character.MAX_CODE_POINT)
        : max;
  }
}
