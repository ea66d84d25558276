package dev.tarn.operations.layout;

import dev.tarn.storage.actions.DataFile;
import java.time.Instant;
import java.util.List;

/**
 * What an OPTIMIZE or REORG did. A file that it both wrote and replaced counts on both sides, as it
 * does in the table's history.
 *
 * @param consideredFiles the files that the statement selected
 * @param skippedFiles those of them that it left alone
 */
public record RewriteReport(
    List<DataFile> added,
    List<DataFile> removed,
    int commits,
    int consideredFiles,
    int skippedFiles,
    Instant start,
    Instant end) {
  public long partitions() {
    return removed.stream().map(DataFile::partitionValues).distinct().count();
  }

  public long vectorsRemoved() {
    return removed.stream().filter(file -> file.deletionVector() != null).count();
  }

  public long rowsPurged() {
    return removed.stream().mapToLong(DataFile::deletedRows).sum();
  }
}
