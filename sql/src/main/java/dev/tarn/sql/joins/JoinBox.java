package dev.tarn.sql.joins;

import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.model.types.ValueOrder;
import dev.tarn.storage.actions.DataFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A box of a join's key space, and the files of both sides that reach into it. On each key it holds
 * the values above {@code above} up to {@code upTo}; null is no bound. NULL keys belong to the box
 * without a lower bound.
 */
record JoinBox(List<@Nullable Object> above, List<@Nullable Object> upTo, List<Extent> files) {
  /** Cuts this uneven are not worth making. */
  private static final double MAX_SHARE = 0.85;

  /** How much worse it is to read a byte twice than to have it on the larger side of a cut. */
  private static final int REREAD_PENALTY = 4;

  /** A file of one side of the join, and its range on each key. */
  record Extent(int side, DataFile file, List<ColumnRange> ranges) {}

  private record Cut(int key, Object value, long cost) {}

  static JoinBox whole(int keys, List<Extent> files) {
    return new JoinBox(Collections.nCopies(keys, null), Collections.nCopies(keys, null), files);
  }

  long bytes() {
    return files.stream().mapToLong(extent -> extent.file().size()).sum();
  }

  List<Extent> side(int side) {
    return files.stream().filter(extent -> extent.side() == side).toList();
  }

  /** The two halves of the most even cut that the fewest bytes straddle; none if no cut is good. */
  List<JoinBox> halves() {
    return IntStream.range(0, above.size())
        .mapToObj(this::cuts)
        .flatMap(List::stream)
        .min(Comparator.comparingLong(Cut::cost))
        .map(
            cut ->
                List.of(
                    new JoinBox(
                        above,
                        with(upTo, cut),
                        reaching(extent -> reachesBelow(extent.ranges().get(cut.key()), cut))),
                    new JoinBox(
                        with(above, cut),
                        upTo,
                        reaching(extent -> reachesAbove(extent.ranges().get(cut.key()), cut)))))
        .orElse(List.of());
  }

  private boolean reachesBelow(ColumnRange range, Cut cut) {
    Object min = range.min();
    return (range.mayHaveNulls() && above.get(cut.key()) == null)
        || (range.mayHaveValues() && (min == null || ValueOrder.compare(min, cut.value()) <= 0));
  }

  private static boolean reachesAbove(ColumnRange range, Cut cut) {
    Object max = range.max();
    return range.mayHaveValues() && (max == null || ValueOrder.compare(max, cut.value()) > 0);
  }

  /** A cut at each file's maximum on this key, found in one sweep. */
  private List<Cut> cuts(int key) {
    NavigableMap<Object, Long> starting = new TreeMap<>(ValueOrder::compare);
    NavigableMap<Object, Long> ending = new TreeMap<>(ValueOrder::compare);
    long total = bytes();
    long below = total;
    for (Extent extent : files) {
      Object min = extent.ranges().get(key).min();
      Object max = extent.ranges().get(key).max();
      if (min != null && max != null) {
        starting.merge(min, extent.file().size(), Long::sum);
        ending.merge(max, extent.file().size(), Long::sum);
        below -= extent.file().size();
      }
    }
    List<Cut> cuts = new ArrayList<>();
    long beyond = total;
    for (Map.Entry<Object, Long> end : ending.entrySet()) {
      beyond -= end.getValue();
      while (!starting.isEmpty() && ValueOrder.compare(starting.firstKey(), end.getKey()) <= 0) {
        below += starting.pollFirstEntry().getValue();
      }
      if (Math.max(below, beyond) <= MAX_SHARE * total && isInside(key, end.getKey())) {
        cuts.add(
            new Cut(
                key,
                end.getKey(),
                Math.max(below, beyond) + REREAD_PENALTY * (below + beyond - total)));
      }
    }
    return cuts;
  }

  private boolean isInside(int key, Object value) {
    Object low = above.get(key);
    Object high = upTo.get(key);
    return (low == null || ValueOrder.compare(low, value) < 0)
        && (high == null || ValueOrder.compare(value, high) < 0);
  }

  private List<Extent> reaching(java.util.function.Predicate<Extent> test) {
    return files.stream().filter(test).toList();
  }

  private static List<@Nullable Object> with(List<@Nullable Object> bounds, Cut cut) {
    List<@Nullable Object> changed = new ArrayList<>(bounds);
    changed.set(cut.key(), cut.value());
    return changed;
  }
}
