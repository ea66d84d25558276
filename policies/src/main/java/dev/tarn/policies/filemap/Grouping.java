package dev.tarn.policies.filemap;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers things that would be drawn in nearly the same place, so that a picture stays small. */
final class Grouping {
  private static final int FINEST_GRID = 1 << 12;

  private Grouping() {}

  /**
   * Groups on the finest grid that gives few enough groups.
   *
   * @param coordinates up to four arrays, each with one number for each thing
   * @param limit at least 16
   * @return each group's things, by position
   */
  static Collection<List<Integer>> of(List<double[]> coordinates, int limit) {
    List<double[]> shares = coordinates.stream().map(Grouping::asShares).toList();
    int things = shares.get(0).length;
    // Steps of about 1.4, since halving the grid may leave only a sixteenth of the groups.
    for (int cells = FINEST_GRID; ; cells = cells * 7 / 10) {
      Map<Long, List<Integer>> groups = new LinkedHashMap<>();
      for (int thing = 0; thing < things && groups.size() <= limit; thing++) {
        long cell = 0;
        for (double[] share : shares) {
          cell = cell * (cells + 1) + Math.round(share[thing] * cells);
        }
        groups.computeIfAbsent(cell, unused -> new ArrayList<>()).add(thing);
      }
      if (groups.size() <= limit) {
        return groups.values();
      }
    }
  }

  private static double[] asShares(double[] values) {
    DoubleSummaryStatistics all = Arrays.stream(values).summaryStatistics();
    double extent = all.getMax() - all.getMin();
    return Arrays.stream(values)
        .map(value -> extent > 0 ? (value - all.getMin()) / extent : 0)
        .toArray();
  }
}
