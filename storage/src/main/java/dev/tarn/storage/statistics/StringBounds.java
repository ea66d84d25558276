package dev.tarn.storage.statistics;

import org.jspecify.annotations.Nullable;

/** Short strings that enclose long ones, in the order of code points. */
final class StringBounds {
  /** The UTF-16 units that a bound keeps. */
  static final int PREFIX = 32;

  private static final String HIGHEST = Character.toString(Character.MAX_CODE_POINT);
  private static final char REPLACEMENT = 0xFFFD;

  private StringBounds() {}

  /** A minimum to record. It has at least {@link #PREFIX} units if it was cut. */
  static String cutMinimum(String value) {
    return value.substring(0, cutPoint(value));
  }

  /** A maximum to record. It has at least {@link #PREFIX} units if it was cut. */
  static String cutMaximum(String value) {
    int end = cutPoint(value);
    while (value.startsWith(HIGHEST, end)) {
      end += HIGHEST.length();
    }
    return end == value.length() ? value : value.substring(0, end) + HIGHEST;
  }

  private static int cutPoint(String value) {
    if (value.length() <= PREFIX) {
      return value.length();
    }
    return Character.isLowSurrogate(value.charAt(PREFIX)) ? PREFIX + 1 : PREFIX;
  }

  /** Drops what a cut through a surrogate pair may have left at the end. */
  static String below(String minimum) {
    char last = minimum.charAt(minimum.length() - 1);
    return Character.isHighSurrogate(last) || last == REPLACEMENT
        ? minimum.substring(0, minimum.length() - 1)
        : minimum;
  }

  /**
   * Other writers cut a maximum and append nothing, or a character that is not the highest. If that
   * may have happened, the bound is the first string past all that share the intact prefix.
   */
  static @Nullable String aboveForeignMaximum(String maximum) {
    boolean marked = !maximum.isEmpty() && maximum.charAt(maximum.length() - 1) == REPLACEMENT;
    if (maximum.length() < PREFIX && !marked) {
      return maximum;
    }
    int end = Math.min(PREFIX - 1, maximum.length() - (marked ? 2 : 1));
    for (int last = end - 1; last >= 0; last--) {
      char unit = maximum.charAt(last);
      if (unit < Character.MIN_SURROGATE - 1) {
        return maximum.substring(0, last) + (char) (unit + 1);
      }
    }
    return null;
  }
}
