package dev.tarn.policies.layout;

import dev.tarn.model.errors.GeneralError;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The size that a table's files should have. */
public final class TargetFileSize {
  public static final String PROPERTY = "delta.targetFileSize";

  private static final long SMALLEST_DEFAULT = 16L << 20;
  private static final long LARGEST_DEFAULT = 1L << 30;
  private static final long FIRST_DOUBLING = 4L << 30;
  private static final Pattern SIZE = Pattern.compile("(\\d{1,13}) *(?:([kmgt])i?)?b?");

  private TargetFileSize() {}

  /** The table's own setting, or a default that doubles each time the table grows fourfold. */
  public static long of(Map<String, String> properties, long tableBytes) {
    String setting = properties.get(PROPERTY);
    if (setting != null) {
      return parse(PROPERTY, setting);
    }
    long target = SMALLEST_DEFAULT;
    for (long step = FIRST_DOUBLING; step <= tableBytes && target < LARGEST_DEFAULT; step *= 4) {
      target *= 2;
    }
    return target;
  }

  /** Reads a size in bytes, or with a binary unit as in {@code 4mb}. */
  public static long parse(String name, String text) {
    Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (size.matches()) {
      long number = Long.parseLong(size.group(1));
      int shift = size.group(2) == null ? 0 : 10 * ("kmgt".indexOf(size.group(2)) + 1);
      if (number > 0 && number <= (1L << 40) >> shift) {
        return number << shift;
      }
    }
    throw GeneralError.INVALID_PARAMETER_VALUE.with(
        "%s must be a size from 1 byte to 1tb, such as 268435456 or '256mb', but is '%s'."
            .formatted(name, text));
  }
}
