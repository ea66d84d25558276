package dev.tarn.sql.joins;

import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.model.types.ValueOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A box of a join's key space, and the files of both sides that reach into it. On each key it holds
 * the values above {@code above} up to {@code upTo}; null is no bound. NULL keys belong to the box
 * without a lower bound.
 */
record JoinBox(List<@Nullable Object> above, List<@Nullable Object> upTo, List<Extent> files) {
  /** Cuts this uneven are not worth making. */
  private static final double MAX_SHARE = 0.85;

  /** Running a box costs about as much as decoding this many rows. */
  private static final double ROWS_PER_BOX_RUN = 100_000;

  private static final int MOST_FILE_ENDS_TRIED = 16;

  private record Split(JoinBox below, JoinBox beyond, double cost) {}

  static JoinBox whole(int keys, List<Extent> files) {
    return new JoinBox(Collections.nCopies(keys, null), Collections.nCopies(keys, null), files);
  }

  double rows(int side) {
    return files.stream().filter(extent -> extent.side() == side).mapToDouble(Extent::rows).sum();
  }

  double readCost() {
    return files.stream().mapToDouble(Extent::readCost).sum();
  }

  List<Extent> side(int side) {
    return files.stream().filter(extent -> extent.side() == side).toList();
  }

  /**
   * The two parts of the cut that divides a side's rows best for what it makes us read twice; none
   * if no cut is good.
   */
  List<JoinBox> halves(int hashedSide) {
    return IntStream.range(0, above.size())
        .boxed()
        .flatMap(key -> cuts(key).flatMap(value -> split(key, value, hashedSide).stream()))
        .min(Comparator.comparingDouble(Split::cost))
        .map(split -> List.of(split.below(), split.beyond()))
        .orElse(List.of());
  }

  /** Where the most rows' files end, and inside the files, whose row groups may end there. */
  private Stream<Object> cuts(int key) {
    NavigableMap<Object, Double> ends = new TreeMap<>(ValueOrder::compare);
    for (Extent extent : files) {
      Object high = high(key, extent);
      if (high != null) {
        ends.merge(high, extent.rows(), Double::sum);
      }
    }
    Stream<Object> fileEnds =
        ends.entrySet().stream()
            .sorted(Map.Entry.<Object, Double>comparingByValue().reversed())
            .limit(MOST_FILE_ENDS_TRIED)
            .map(Map.Entry::getKey);
    Stream<Object> inner =
        files.stream()
            .flatMap(extent -> Stream.ofNullable(low(key, extent)))
            .min(ValueOrder::compare)
            .filter(low -> !ends.isEmpty())
            .flatMap(low -> Interpolation.between(low, ends.lastKey(), 0.5))
            .stream();
    return Stream.concat(fileEnds, inner).filter(value -> isInside(key, value));
  }

  private Optional<Split> split(int key, Object value, int hashedSide) {
    List<Extent> below = new ArrayList<>();
    List<Extent> beyond = new ArrayList<>();
    List<Extent> straddling = new ArrayList<>();
    for (Extent extent : files) {
      boolean reachesBelow = reachesBelow(key, extent.ranges().get(key), value);
      boolean reachesBeyond = reachesBeyond(extent.ranges().get(key), value);
      if (reachesBelow && reachesBeyond) {
        straddling.add(extent);
      } else if (reachesBelow) {
        below.add(extent);
      } else if (reachesBeyond) {
        beyond.add(extent);
      }
    }
    // Where values have no distances, the files that the cut misses show how rows fall around it.
    double rowsBelow = below.stream().mapToDouble(Extent::rows).sum() + 1;
    double rowsBeyond = beyond.stream().mapToDouble(Extent::rows).sum() + 1;
    for (Extent extent : straddling) {
      double part =
          Interpolation.shareUpTo(low(key, extent), value, high(key, extent))
              .orElse(rowsBelow / (rowsBelow + rowsBeyond));
      below.add(extent.part(key, part));
      beyond.add(extent.part(key, 1 - part));
    }
    JoinBox lower = new JoinBox(above, with(upTo, key, value), below);
    JoinBox upper = new JoinBox(with(above, key, value), upTo, beyond);
    double share = lower.rows(hashedSide) / rows(hashedSide);
    double added = lower.readCost() + upper.readCost() - readCost() + ROWS_PER_BOX_RUN;
    return Math.max(share, 1 - share) <= MAX_SHARE
        ? Optional.of(new Split(lower, upper, added / (share * (1 - share))))
        : Optional.empty();
  }

  private boolean reachesBelow(int key, ColumnRange range, Object cut) {
    Object min = range.min();
    return (range.mayHaveNulls() && above.get(key) == null)
        || (range.mayHaveValues() && (min == null || ValueOrder.compare(min, cut) <= 0));
  }

  private static boolean reachesBeyond(ColumnRange range, Object cut) {
    Object max = range.max();
    return range.mayHaveValues() && (max == null || ValueOrder.compare(max, cut) > 0);
  }

  private @Nullable Object low(int key, Extent extent) {
    Object min = extent.ranges().get(key).min();
    Object bound = above.get(key);
    return min == null || (bound != null && ValueOrder.compare(bound, min) > 0) ? bound : min;
  }

  private @Nullable Object high(int key, Extent extent) {
    Object max = extent.ranges().get(key).max();
    Object bound = upTo.get(key);
    return max == null || (bound != null && ValueOrder.compare(bound, max) < 0) ? bound : max;
  }

  private boolean isInside(int key, Object value) {
    Object low = above.get(key);
    Object high = upTo.get(key);
    return (low == null || ValueOrder.compare(low, value) < 0)
        && (high == null || ValueOrder.compare(value, high) < 0);
  }

  private static List<@Nullable Object> with(List<@Nullable Object> bounds, int key, Object value) {
    List<@Nullable Object> changed = new ArrayList<>(bounds);
    changed.set(key, value);
    return changed;
  }
}
