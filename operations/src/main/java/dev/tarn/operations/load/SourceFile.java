package dev.tarn.operations.load;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.names.Names;
import dev.tarn.operations.executor.ExecutionError;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.zip.GZIPInputStream;

/**
 * A file that the caller may read.
 *
 * @param label what messages call it: its path or, for an upload, its name on the client
 * @param partitions the {@code key=value} folders between it and the folder that was asked for
 */
public record SourceFile(
    Path path, String label, long size, Instant modified, Map<String, String> partitions) {

  public static SourceFile of(Path path, String label, Map<String, String> partitions) {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      Instant modified = file.lastModifiedTime().toInstant().truncatedTo(ChronoUnit.MILLIS);
      return new SourceFile(path, label, file.size(), modified, partitions);
    } catch (IOException e) {
      throw unreadable(label, e);
    }
  }

  String name() {
    return label.substring(label.lastIndexOf('/') + 1);
  }

  boolean isGzipped() {
    return Names.fold(label).endsWith(".gz");
  }

  InputStream open() throws IOException {
    InputStream bytes = Files.newInputStream(path);
    try {
      return isGzipped() ? new GZIPInputStream(bytes) : bytes;
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  /** The executor's option for this file's compression. */
  String compressionSql() {
    return isGzipped() ? "compression = 'gzip'" : "compression = 'uncompressed'";
  }

  TarnException unreadable(Exception cause) {
    return unreadable(label, cause);
  }

  TarnException badLine(long line, String problem) {
    return LoadError.MALFORMED_RECORD_IN_PARSING.with(label + ", line " + line + problem);
  }

  TarnException ambiguousLine(long line, String problem) {
    return LoadError.AMBIGUOUS_FILE_CONTENT.with(label + ", line " + line + problem);
  }

  @Override
  public String toString() {
    return label;
  }

  private static TarnException unreadable(String label, Exception cause) {
    return ExecutionError.FAILED_READ_FILE__NO_HINT.with(
        "The file " + label + " cannot be read: " + cause, cause);
  }
}
