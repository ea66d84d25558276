package dev.tarn.policies.layout;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The keys of rows drawn evenly from those that are to be laid out. */
public final class KeySample {
  /** Enough to make a box's size vary by about 7%. */
  private static final int ROWS_PER_BOX = 200;

  private static final int MIN_ROWS = 20_000;
  private static final int MAX_ROWS = 400_000;

  private final List<RankedKey> keys;
  private final int size;
  private final long population;

  /**
   * Ranks a sample.
   *
   * @param rows each holds one value for each key
   * @param population how many rows they were drawn from
   */
  public KeySample(int keyCount, List<? extends List<@Nullable Object>> rows, long population) {
    this.keys = IntStream.range(0, keyCount).mapToObj(key -> new RankedKey(key, rows)).toList();
    this.size = rows.size();
    this.population = population;
  }

  private KeySample(List<RankedKey> keys, int size, long population) {
    this.keys = keys;
    this.size = size;
    this.population = population;
  }

  /** The same rows with only the keys at these positions, in this order. */
  KeySample select(List<Integer> positions) {
    return new KeySample(
        IntStream.range(0, positions.size())
            .mapToObj(i -> keys.get(positions.get(i)).at(i))
            .toList(),
        size,
        population);
  }

  /** How many rows to draw for a tree of about this many boxes. */
  public static long rowsWanted(double boxes) {
    return (long) Math.min(MAX_ROWS, Math.max(MIN_ROWS, boxes * ROWS_PER_BOX));
  }

  List<RankedKey> keys() {
    return keys;
  }

  int size() {
    return size;
  }

  /** How many sampled rows stand for this many real ones. */
  double scale(double rows) {
    return Math.max(1, rows * size / Math.max(1, population));
  }
}
