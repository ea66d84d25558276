package dev.tarn.model.types;

import java.util.Arrays;

/** Spark's order of values: NaN is above every number, and strings go by code point. */
public final class ValueOrder {
  private ValueOrder() {}

  /** Compares two values of the same primitive or decimal type. */
  @SuppressWarnings("unchecked")
  public static int compare(Object left, Object right) {
    if (left instanceof String text) {
      return compareCodePoints(text, (String) right);
    }
    if (left instanceof Double || left instanceof Float) {
      // Adding zero turns -0.0 into 0.0, which SQL takes as equal.
      return Double.compare(
          ((Number) left).doubleValue() + 0.0, ((Number) right).doubleValue() + 0.0);
    }
    if (left instanceof byte[] bytes) {
      return Arrays.compareUnsigned(bytes, (byte[]) right);
    }
    return ((Comparable<Object>) left).compareTo(right);
  }

  private static int compareCodePoints(String left, String right) {
    int shared = Math.min(left.length(), right.length());
    for (int i = 0; i < shared; i++) {
      char a = left.charAt(i);
      char b = right.charAt(i);
      if (a != b) {
        // Surrogates stand for code points above every other UTF-16 unit.
        boolean mixed = Character.isSurrogate(a) != Character.isSurrogate(b);
        return mixed ? (Character.isSurrogate(a) ? 1 : -1) : a - b;
      }
    }
    return left.length() - right.length();
  }
}
