package dev.tarn.policies.layout;

import dev.tarn.model.types.ValueOrder;
import org.jspecify.annotations.Nullable;

/**
 * A place in the order of one key, in which NULL comes first and NaN last.
 *
 * @param key the key's position among the clustering keys
 * @param value null for the boundary that has only NULL on its left
 * @param valueGoesLeft the side of the rows that hold exactly {@code value}
 */
public record Boundary(int key, @Nullable Object value, boolean valueGoesLeft) {
  public boolean goesLeft(@Nullable Object candidate) {
    if (candidate == null || value == null) {
      return candidate == null;
    }
    int order = ValueOrder.compare(candidate, value);
    return order < 0 || (order == 0 && valueGoesLeft);
  }
}
