package dev.tarn.policies.layout;

import dev.tarn.model.types.ValueOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One key of a sample, with each value replaced by its rank among the distinct values. */
final class RankedKey {
  private final int position;
  private final List<@Nullable Object> values;
  private final int[] rankOfRow;
  private final int[] rowsBelowRank;

  RankedKey(int position, List<? extends List<@Nullable Object>> rows) {
    this.position = position;
    values = new ArrayList<>();
    Comparator<@Nullable Object> order = Comparator.nullsFirst(ValueOrder::compare);
    Map<@Nullable Object, Integer> ranks = new HashMap<>();
    rows.forEach(row -> ranks.put(row.get(position), 0));
    List<@Nullable Object> sorted = new ArrayList<>(ranks.keySet());
    sorted.sort(order);
    for (Object value : sorted) {
      // Values that differ in Java may be equal in SQL, as 0.0 and -0.0 are.
      if (values.isEmpty() || order.compare(values.get(values.size() - 1), value) != 0) {
        values.add(value);
      }
      ranks.put(value, values.size() - 1);
    }
    rankOfRow = rows.stream().mapToInt(row -> ranks.getOrDefault(row.get(position), 0)).toArray();
    rowsBelowRank = new int[values.size() + 1];
    for (int rank : rankOfRow) {
      rowsBelowRank[rank + 1]++;
    }
    Arrays.parallelPrefix(rowsBelowRank, Integer::sum);
  }

  private RankedKey(int position, RankedKey same) {
    this.position = position;
    values = same.values;
    rankOfRow = same.rankOfRow;
    rowsBelowRank = same.rowsBelowRank;
  }

  RankedKey at(int newPosition) {
    return new RankedKey(newPosition, this);
  }

  int rank(int row) {
    return rankOfRow[row];
  }

  @Nullable Object value(int rank) {
    return values.get(rank);
  }

  int rowsBelow(int rank) {
    return rowsBelowRank[rank];
  }

  /** The rows of a node that hold one value. */
  record Run(int rank, int rows) {}

  int position() {
    return position;
  }

  /** The distinct values among these rows, in order. */
  List<Run> runs(int[] rows) {
    List<Run> runs = new ArrayList<>();
    // Counting beats sorting unless the values are far more than the rows.
    if (values.size() <= rows.length * 8L) {
      int[] counts = new int[values.size()];
      for (int row : rows) {
        counts[rankOfRow[row]]++;
      }
      for (int rank = 0; rank < counts.length; rank++) {
        if (counts[rank] > 0) {
          runs.add(new Run(rank, counts[rank]));
        }
      }
      return runs;
    }
    int[] ranks = new int[rows.length];
    Arrays.setAll(ranks, i -> rankOfRow[rows[i]]);
    Arrays.sort(ranks);
    int start = 0;
    for (int i = 1; i <= ranks.length; i++) {
      if (i == ranks.length || ranks[i] != ranks[start]) {
        runs.add(new Run(ranks[start], i - start));
        start = i;
      }
    }
    return runs;
  }

  /**
   * The share of the whole sample that lies between these rows' least and greatest value: the
   * chance that a lookup on this key cannot skip them.
   */
  double extent(int[] rows) {
    int min = Integer.MAX_VALUE;
    int max = 0;
    for (int row : rows) {
      min = Math.min(min, rankOfRow[row]);
      max = Math.max(max, rankOfRow[row]);
    }
    return (rowsBelowRank[max + 1] - rowsBelowRank[min]) / (double) rankOfRow.length;
  }

  /** Lies right beside the commoner value, so that values the sample missed stay out of its box. */
  Boundary between(Run below, Run above) {
    Object low = values.get(below.rank());
    return low == null || below.rows() >= above.rows()
        ? new Boundary(position, low, true)
        : new Boundary(position, values.get(above.rank()), false);
  }

  int[] side(int[] rows, Boundary boundary, boolean left) {
    int firstRight = firstRankRightOf(boundary);
    int[] side = new int[rows.length];
    int count = 0;
    for (int row : rows) {
      side[count] = row;
      count += (rankOfRow[row] < firstRight) == left ? 1 : 0;
    }
    return Arrays.copyOf(side, count);
  }

  private int firstRankRightOf(Boundary boundary) {
    int low = 0;
    int high = values.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (boundary.goesLeft(values.get(middle))) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
