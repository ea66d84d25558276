package dev.tarn.policies.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gives each value of a low-cardinality key its own files; only small neighbours share one. */
final class Separation {
  /** With fewer sampled rows a value, a common value cannot be told from one drawn by chance. */
  private static final int LEAST_EVIDENCE = 8;

  private final RankedKey key;
  private final List<RankedKey.Run> values;
  private final List<Integer> groupStarts = new ArrayList<>();

  private Separation(RankedKey key, List<RankedKey.Run> values, double fileRows) {
    this.key = key;
    this.values = values;
    int next = 0;
    while (next < values.size()) {
      int end = next;
      while (end < values.size() && values.get(end).rows() < fileRows / 2) {
        end++;
      }
      if (end == next) {
        groupStarts.add(next++);
      } else {
        packSmall(next, end, fileRows);
        next = end;
      }
    }
    groupStarts.add(values.size());
  }

  /**
   * The first named key that varies among these rows, or else the detected one of fewest values.
   */
  static Optional<Separation> find(
      List<RankedKey> keys, int[] rows, CutPreferences preferences, double fileRows) {
    for (int named : preferences.separated()) {
      List<RankedKey.Run> values = keys.get(named).runs(rows);
      if (values.size() > 1) {
        return Optional.of(new Separation(keys.get(named), values, fileRows));
      }
    }
    if (!preferences.detectSeparated()) {
      return Optional.empty();
    }
    Separation best = null;
    for (RankedKey key : keys) {
      List<RankedKey.Run> values = key.runs(rows);
      if (values.size() > 1
          && medianRows(values) >= Math.max(LEAST_EVIDENCE, fileRows / 2)
          && (best == null || values.size() < best.values.size())) {
        best = new Separation(key, values, fileRows);
      }
    }
    return Optional.ofNullable(best);
  }

  private static int medianRows(List<RankedKey.Run> values) {
    int[] counts = values.stream().mapToInt(RankedKey.Run::rows).sorted().toArray();
    return counts[(counts.length - 1) / 2];
  }

  /** Divides a stretch of small values into groups of even size, near one file each. */
  private void packSmall(int from, int to, double fileRows) {
    int total = values.subList(from, to).stream().mapToInt(RankedKey.Run::rows).sum();
    double groupRows = (double) total / Math.max(1, Math.round(total / fileRows));
    int before = 0;
    int current = -1;
    for (int i = from; i < to; i++) {
      int rows = values.get(i).rows();
      int group = (int) ((before + rows / 2.0) / groupRows);
      if (group != current) {
        groupStarts.add(i);
        current = group;
      }
      before += rows;
    }
  }

  int groups() {
    return groupStarts.size() - 1;
  }

  boolean isOneValue(int group) {
    return groupStarts.get(group + 1) - groupStarts.get(group) == 1;
  }

  Boundary before(int group) {
    int start = groupStarts.get(group);
    return key.between(values.get(start - 1), values.get(start));
  }
}
