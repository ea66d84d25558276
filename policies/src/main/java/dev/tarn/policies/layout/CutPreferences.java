package dev.tarn.policies.layout;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Steers which keys a tree cuts.
 *
 * @param weights one for each key; a key of twice the weight is cut into twice as many slices
 * @param separated positions of the keys to separate by completely before any other cut, in order
 * @param detectSeparated whether to separate also by keys whose median value fills half a file
 */
public record CutPreferences(
    List<Double> weights, List<Integer> separated, boolean detectSeparated) {
  public CutPreferences {
    weights = List.copyOf(weights);
    separated = List.copyOf(separated);
  }

  public static CutPreferences even(int keys) {
    return new CutPreferences(Collections.nCopies(keys, 1.0), List.of(), true);
  }

  public CutPreferences withSeparated(List<Integer> keys, boolean detect) {
    return new CutPreferences(weights, keys, detect);
  }

  /** Multiplies each key's weight by its factor. */
  CutPreferences scaledBy(List<Double> factors) {
    List<Double> scaled =
        IntStream.range(0, weights.size()).mapToObj(k -> weights.get(k) * factors.get(k)).toList();
    return new CutPreferences(scaled, separated, detectSeparated);
  }
}
