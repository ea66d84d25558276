package dev.tarn.model.names;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Collectors;

/** How names are compared, quoted and suggested. */
public final class Names {
  /** Comparing longer names would delay the error. */
  private static final int LONGEST_SUGGESTED = 255;

  private Names() {}

  /** Names ignore case; the catalog keeps them in lower case. */
  public static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  public static String quote(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  public static String quoteIfNeeded(String name) {
    return name.matches("[A-Za-z_][A-Za-z0-9_]*") ? name : quote(name);
  }

  /** A dotted name with every part quoted, as errors show it. */
  public static String quote(Collection<String> parts) {
    return parts.stream().map(Names::quote).collect(Collectors.joining("."));
  }

  /** A sentence to append to an error, naming the nearest candidate; empty if there is none. */
  public static String suggestion(String asked, Collection<String> candidates) {
    if (asked.length() > LONGEST_SUGGESTED) {
      return "";
    }
    return candidates.stream()
        .min(
            Comparator.<String>comparingInt(candidate -> distance(fold(asked), fold(candidate)))
                .thenComparing(Comparator.naturalOrder()))
        .map(nearest -> " Did you mean " + quote(nearest) + "?")
        .orElse("");
  }

  private static int distance(String left, String right) {
    int[] costs = new int[right.length() + 1];
    for (int j = 0; j < costs.length; j++) {
      costs[j] = j;
    }
    for (int i = 1; i <= left.length(); i++) {
      int diagonal = costs[0];
      costs[0] = i;
      for (int j = 1; j < costs.length; j++) {
        int replace = diagonal + (left.charAt(i - 1) == right.charAt(j - 1) ? 0 : 1);
        diagonal = costs[j];
        costs[j] = Math.min(replace, Math.min(costs[j], costs[j - 1]) + 1);
      }
    }
    return costs[right.length()];
  }
}
