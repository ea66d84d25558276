package dev.tarn.operations.archive;

import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.Projection;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.layout.FileRewrite;
import dev.tarn.operations.layout.RewriteReport;
import dev.tarn.operations.scan.TableScanSql;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.policies.layout.TargetFileSize;
import dev.tarn.policies.lifecycle.ArchivePacking;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.table.CommitDescription;
import dev.tarn.storage.table.Snapshot;
import dev.tarn.storage.table.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Moves a table's cold rows to the archive. The files that they leave are VACUUM's to remove. */
final class ArchiveRows {

  private static final long DEFAULT_TARGET_BYTES = 256L << 20;

  /** A file outside the archive, and how many of its rows are cold. */
  record ColdFile(DataFile file, long rows, boolean whole) {
    long bytes() {
      return whole
          ? file.size()
          : (long) ((double) file.size() * rows / Math.max(rows, file.rows().orElse(rows)));
    }
  }

  private final OperationContext context;
  private final ColdRows cold;
  private final ColdRows worthSplitting;

  /**
   * Prepares one run.
   *
   * @param worthSplitting a file that also holds warm rows is rewritten only if it has one of these
   */
  ArchiveRows(OperationContext context, ColdRows cold, ColdRows worthSplitting) {
    this.context = context;
    this.cold = cold;
    this.worthSplitting = worthSplitting;
  }

  /** Opens only the files of which statistics cannot tell. */
  List<ColdFile> find(Snapshot snapshot) {
    List<ColdFile> found = new ArrayList<>();
    List<DataFile> mixed = new ArrayList<>();
    for (DataFile file : snapshot.files()) {
      if (!file.isArchived() && cold.fill(snapshot.statistics(file))) {
        found.add(new ColdFile(file, file.liveRows().orElse(0), true));
      } else if (!file.isArchived() && worthSplitting.mayBeIn(snapshot.statistics(file))) {
        mixed.add(file);
      }
    }
    if (mixed.isEmpty()) {
      return found;
    }
    Query rows =
        new TableScanSql(context, snapshot, snapshot.metadata(), TableScanSql.POSITION)
            .scan(mixed, all -> true);
    String sql =
        "SELECT %s AS c0, count(*) AS c1 FROM (%s) WHERE %s GROUP BY 1 HAVING bool_or(%s)"
            .formatted(
                ExecutorSql.column(snapshot.schema().size()),
                rows.sql(),
                cold.sql(snapshot.schema()),
                worthSplitting.sql(snapshot.schema()));
    StructType counts =
        StructType.of(new Field("file", Primitive.LONG), new Field("rows", Primitive.LONG));
    for (List<@Nullable Object> row : context.execution().fetch(new Query(sql, counts))) {
      DataFile file = mixed.get(((Long) Objects.requireNonNull(row.get(0))).intValue());
      found.add(new ColdFile(file, (Long) Objects.requireNonNull(row.get(1)), false));
    }
    return found;
  }

  RewriteReport run(TableHandle handle) {
    handle.require(context, Privilege.MODIFY);
    CommitDescription description =
        CommitDescription.of("ARCHIVE", context.user())
            .withParameter("rule", cold.aged().strictest().toString())
            .withParameter("cutoff", cold.aged().cutoff().toString());
    return FileRewrite.run(context, handle.table(), description, this::plan, this::write);
  }

  private List<List<DataFile>> plan(Snapshot snapshot) {
    Map<String, Long> coldBytes =
        find(snapshot).stream()
            .collect(Collectors.toMap(found -> found.file().key(), ColdFile::bytes));
    boolean repacks = !ArchiveReads.isOffline(context.lakehouse(), snapshot.location());
    List<DataFile> files =
        snapshot.files().stream()
            .filter(file -> file.isArchived() ? repacks : coldBytes.containsKey(file.key()))
            .toList();
    List<List<DataFile>> groups = new ArrayList<>();
    for (List<DataFile> partition : FileRewrite.byPartition(snapshot, files)) {
      Map<Boolean, List<ArchivePacking.Piece<DataFile>>> pieces =
          partition.stream()
              .map(file -> piece(snapshot, file, coldBytes.getOrDefault(file.key(), file.size())))
              .collect(Collectors.partitioningBy(piece -> piece.file().isArchived()));
      groups.addAll(
          ArchivePacking.groups(
              pieces.getOrDefault(false, List.of()),
              pieces.getOrDefault(true, List.of()),
              target(snapshot)));
    }
    return groups;
  }

  private ArchivePacking.Piece<DataFile> piece(Snapshot snapshot, DataFile file, long bytes) {
    Object oldest = snapshot.statistics(file).range(cold.columns().get(0)).min();
    return new ArchivePacking.Piece<>(file, bytes, oldest);
  }

  private long target(Snapshot snapshot) {
    String asked = snapshot.properties().get(ArchiveWriter.TARGET_SIZE);
    return Math.min(
        asked == null
            ? DEFAULT_TARGET_BYTES
            : TargetFileSize.parse(ArchiveWriter.TARGET_SIZE, asked),
        FileRewrite.batchBytes(context, snapshot));
  }

  private List<DataFile> write(Transaction transaction, List<DataFile> files) {
    Snapshot snapshot = transaction.snapshot();
    Map<Boolean, List<DataFile>> byWholeness =
        files.stream()
            .collect(
                Collectors.partitioningBy(
                    file -> file.isArchived() || cold.fill(snapshot.statistics(file))));
    List<DataFile> mixed = byWholeness.getOrDefault(false, List.of());
    String isCold = cold.sql(snapshot.schema());
    Query rows =
        Projection.unionAll(
            List.of(
                TableScanSql.of(context, snapshot, byWholeness.getOrDefault(true, List.of())),
                where(snapshot, mixed, isCold)));
    List<DataFile> written =
        new ArrayList<>(ArchiveWriter.write(context, transaction, rows, cold.columns()));
    for (DataFile file : mixed) {
      Query warm = where(snapshot, List.of(file), "NOT " + isCold);
      written.addAll(FileRewrite.shrink(context, transaction, file, warm));
    }
    return written;
  }

  private Query where(Snapshot snapshot, List<DataFile> files, String condition) {
    Query rows = TableScanSql.of(context, snapshot, files);
    return new Query("SELECT * FROM (" + rows.sql() + ") WHERE " + condition, rows.columns());
  }
}
