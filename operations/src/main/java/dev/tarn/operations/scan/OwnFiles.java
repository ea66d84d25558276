package dev.tarn.operations.scan;

import dev.tarn.storage.schema.TableMetadata;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * The names of the data files that Tarn writes: {@code part-<write>-<n>.tarn1-<columns>.parquet}.
 * The 1 is the version of this form, and the last part is a digest of the file's columns.
 */
public final class OwnFiles {
  private static final Pattern NAME =
      Pattern.compile("part-[0-9a-f-]{36}-\\d+\\.tarn1-([0-9a-f]{24})\\.parquet");
  private static final int DIGEST_BYTES = 12;

  private OwnFiles() {}

  /** The start of the names of one write's files. */
  public static String newPrefix() {
    return "part-" + UUID.randomUUID() + "-";
  }

  /** The executor's pattern for those names; it adds the extension. */
  public static String pattern(String prefix, TableMetadata metadata) {
    return prefix + "{i}.tarn1-" + digest(metadata);
  }

  static boolean isOwn(Path file) {
    return NAME.matcher(String.valueOf(file.getFileName())).matches();
  }

  /** Whether every file starts with exactly the table's columns: same names, order and types. */
  static boolean haveColumnsOf(TableMetadata metadata, List<ScannedFile> files) {
    String digest = digest(metadata);
    return files.stream()
        .map(file -> NAME.matcher(String.valueOf(file.path().getFileName())))
        .allMatch(name -> name.matches() && name.group(1).equals(digest));
  }

  private static String digest(TableMetadata metadata) {
    String columns = metadata.columnMapping().physicalSchema(metadata.schema()).toString();
    try {
      byte[] digest =
          MessageDigest.getInstance("SHA-256").digest(columns.getBytes(StandardCharsets.UTF_8));
      return HexFormat.of().formatHex(digest, 0, DIGEST_BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JDK has SHA-256", e);
    }
  }
}
