package dev.tarn.operations.scan;

import java.nio.file.Path;
import java.util.UUID;
import java.util.regex.Pattern;

/** The names of the data files that Tarn writes. */
public final class OwnFiles {
  private static final Pattern NAME = Pattern.compile("part-[0-9a-f-]{36}-\\d+\\.tarn\\.parquet");

  private OwnFiles() {}

  /** The start of the names of one write's files. */
  public static String newPrefix() {
    return "part-" + UUID.randomUUID() + "-";
  }

  /** The executor's pattern for those names; it adds the extension. */
  public static String pattern(String prefix) {
    return prefix + "{i}.tarn";
  }

  static boolean isOwn(Path file) {
    return NAME.matcher(String.valueOf(file.getFileName())).matches();
  }
}
