package dev.tarn.operations.archive;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.layout.FileRewrite;
import dev.tarn.operations.layout.TableLayout;
import dev.tarn.operations.scan.TableScanSql;
import dev.tarn.operations.write.DataFileWriter;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.table.Snapshot;
import dev.tarn.storage.table.Transaction;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes rows into a table's archive, and reads them back before anyone relies on them. */
public final class ArchiveWriter {
  /** The table property for the bytes of rows, as stored before, that share an archived file. */
  public static final String TARGET_SIZE = "tarn.archive.targetFileSize";

  private static final StructType CHECKSUM =
      StructType.of(new Field("rows", Primitive.LONG), new Field("sum", Primitive.STRING));

  private ArchiveWriter() {}

  /**
   * One file for each partition, sorted by time so that expiry finds its rows together.
   *
   * @param times the columns that the table's rows age by
   */
  static List<DataFile> write(
      OperationContext context, Transaction transaction, Query rows, List<ColumnPath> times) {
    Snapshot snapshot = transaction.snapshot();
    List<ColumnPath> order =
        Stream.concat(times.stream(), TableLayout.keys(snapshot).stream()).distinct().toList();
    DataFileWriter writer = new DataFileWriter(context, transaction);
    List<DataFile> files = writer.writeArchived(rows, FileRewrite.sortSql(snapshot, order));
    boolean verified = false;
    try {
      context.reads().archive().allowOffline();
      Query stored = TableScanSql.of(context, snapshot, files);
      verified = checksum(context, stored).equals(checksum(context, rows));
    } finally {
      if (!verified) {
        writer.discard(files);
      }
    }
    if (!verified) {
      throw ArchiveError.ARCHIVE_VERIFICATION_FAILED.with(
          "The rows read back from the archive differ from those written. The table's files were left as they are.");
    }
    return files;
  }

  /** The live rows of archived files, in a new archived file. */
  public static List<DataFile> rewrite(
      OperationContext context, Transaction transaction, List<DataFile> files) {
    return write(
        context, transaction, TableScanSql.of(context, transaction.snapshot(), files), List.of());
  }

  private static List<@Nullable Object> checksum(OperationContext context, Query rows) {
    String columns =
        IntStream.range(0, rows.columns().size())
            .mapToObj(ExecutorSql::column)
            .collect(Collectors.joining(", "));
    String sql =
        "SELECT count(*) AS c0, CAST(sum(hash(%s)) AS VARCHAR) AS c1 FROM (%s)"
            .formatted(columns, rows.sql());
    return context.execution().fetch(new Query(sql, CHECKSUM)).get(0);
  }
}
