package dev.tarn.policies.maintenance;

import java.util.List;
import java.util.Locale;

/** Figures as reasons spell them. */
public final class Amounts {
  private static final List<String> UNITS = List.of("KiB", "MiB", "GiB", "TiB", "PiB", "EiB");

  private Amounts() {}

  /** Such as {@code 812 bytes} or {@code 3.4 MiB}. */
  public static String bytes(long bytes) {
    if (bytes < 1024) {
      return count(bytes, "byte");
    }
    int power = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10;
    return String.format(
        Locale.ROOT, "%.1f %s", bytes / Math.pow(1024, power), UNITS.get(power - 1));
  }

  /** Such as {@code 1 file} or {@code 1,000 files}. */
  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }
}
