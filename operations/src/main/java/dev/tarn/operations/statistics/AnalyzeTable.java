package dev.tarn.operations.statistics;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.Projection;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.layout.FillStatistics;
import dev.tarn.operations.layout.TableLayout;
import dev.tarn.operations.scan.TableScanSql;
import dev.tarn.operations.tables.ColumnRules;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.workload.ColumnNames;
import dev.tarn.policies.layout.LayoutFile;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.schema.TableProperties;
import dev.tarn.storage.statistics.StatisticsColumns;
import dev.tarn.storage.table.CommitDescription;
import dev.tarn.storage.table.Pin;
import dev.tarn.storage.table.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * ANALYZE TABLE: counts rows and distinct values for the planner, and completes files' statistics.
 */
public final class AnalyzeTable {
  /** Above this many rows, distinct values are estimated. */
  private static final long EXACT_ROWS = 1_000_000;

  private static final int COLUMNS_PER_QUERY = 32;
  private static final Field COUNT = new Field("count", Primitive.LONG);

  private final OperationContext context;
  private final TableHandle table;

  public AnalyzeTable(OperationContext context, TableHandle table) {
    table.require(context, Privilege.MODIFY);
    this.context = context;
    this.table = table;
  }

  /** NOSCAN: the size, and the rows as far as the log knows them. */
  public void fromLog() {
    Snapshot snapshot = table.table().latest();
    store(snapshot, LayoutFile.liveRows(TableLayout.files(snapshot, Set.of())), Map.of());
  }

  /** Every column whose values can be counted. */
  public void allColumns() {
    List<ColumnPath> columns = new ArrayList<>();
    table
        .table()
        .latest()
        .metadata()
        .fieldsByPath()
        .forEach(
            (path, field) -> {
              if (!field.type().isNested()) {
                columns.add(path);
              }
            });
    run(columns, filtered());
  }

  /**
   * The named columns, which get file statistics too. With none, those that recent queries used.
   */
  public void columns(List<ColumnPath> named) {
    TableMetadata metadata = table.table().latest().metadata();
    ColumnNames names = new ColumnNames(metadata);
    List<ColumnPath> columns =
        named.stream()
            .map(column -> ColumnRules.resolve(metadata, column.parts()))
            .distinct()
            .toList();
    for (ColumnPath column : columns) {
      if (names.type(column).isNested()) {
        throw GeneralError.UNSUPPORTED_FEATURE.with(
            "%s has the type %s, whose values ANALYZE cannot count."
                .formatted(column, names.type(column)));
      }
    }
    run(
        columns.isEmpty() ? ColumnUse.of(context.lakehouse(), table, metadata).columns() : columns,
        Stream.concat(
                filtered().stream(),
                columns.stream().filter(column -> TableLayout.canBeKey(names.type(column))))
            .toList());
  }

  /** COMPUTE DELTA STATISTICS: measures every file again. */
  public void everyFile() {
    widenFileStatistics(filtered());
    FillStatistics.forAllFiles(context, table);
  }

  /**
   * Those of the columns that have file statistics or may be given them unasked. A table that names
   * its columns, or wants none, may be keeping values out of its log on purpose.
   */
  public static List<ColumnPath> mayGetFileStatistics(
      TableMetadata metadata, List<ColumnPath> columns) {
    boolean open =
        !metadata.properties().containsKey(TableProperties.STATISTICS_COLUMNS)
            && TableProperties.indexedColumns(metadata) != 0;
    List<ColumnPath> present = StatisticsColumns.of(metadata, List.of());
    ColumnNames names = new ColumnNames(metadata);
    return columns.stream()
        .filter(
            column ->
                TableLayout.canBeKey(names.type(column))
                    && !metadata.partitionColumns().contains(column.parts().get(0)))
        .filter(column -> open || present.contains(column))
        .toList();
  }

  private List<ColumnPath> filtered() {
    TableMetadata metadata = table.table().latest().metadata();
    return mayGetFileStatistics(
        metadata, ColumnUse.of(context.lakehouse(), table, metadata).filtered(1));
  }

  void run(List<ColumnPath> counted, List<ColumnPath> skipping) {
    // A folder outside the catalog has nowhere to keep the counts; it fails before any commit.
    table.id();
    widenFileStatistics(skipping);
    FillStatistics.forColumns(context, table, skipping);
    try (Pin pin = table.table().pinLatest()) {
      Snapshot snapshot = pin.snapshot();
      Query scan = TableScanSql.of(context, snapshot, snapshot.unarchivedFiles());
      long rows = context.execution().fetchLong("SELECT count(*) FROM (" + scan.sql() + ")");
      Map<String, TableStatistics.Column> columns = new HashMap<>();
      for (int from = 0; from < counted.size(); from += COLUMNS_PER_QUERY) {
        columns.putAll(
            measure(
                snapshot.metadata(),
                scan,
                rows,
                counted.subList(from, Math.min(counted.size(), from + COLUMNS_PER_QUERY))));
      }
      store(snapshot, rows, columns);
    }
  }

  private void widenFileStatistics(List<ColumnPath> columns) {
    TableMetadata present = table.table().latest().metadata();
    if (!StatisticsColumns.including(present, columns).equals(present)) {
      table
          .table()
          .alter(
              transaction -> {
                transaction.updateMetadata(
                    StatisticsColumns.including(transaction.metadata(), columns));
                return transaction.commit(CommitDescription.of("COMPUTE STATS", context.user()));
              });
    }
  }

  private Map<String, TableStatistics.Column> measure(
      TableMetadata metadata, Query scan, long rows, List<ColumnPath> columns) {
    Projection counts = new Projection();
    ColumnNames names = new ColumnNames(metadata);
    for (ColumnPath column : columns) {
      String value = TableLayout.sql(metadata, column);
      DataType type = names.type(column);
      String length =
          type == Primitive.STRING
              ? "length(" + value + ")"
              : type == Primitive.BINARY ? "octet_length(" + value + ")" : "0";
      Stream.of(
              "count(%s)".formatted(value),
              (rows <= EXACT_ROWS ? "count(DISTINCT %s)" : "approx_count_distinct(%s)")
                  .formatted(value),
              "ceil(avg(%s))".formatted(length),
              "max(%s)".formatted(length))
          .forEach(
              count ->
                  counts.add(
                      COUNT, ExecutorSql.cast("coalesce(" + count + ", 0)", Primitive.LONG)));
    }
    Iterator<Long> cells =
        context.execution().fetch(counts.from(scan)).get(0).stream()
            .map(Long.class::cast)
            .iterator();
    Map<String, TableStatistics.Column> measured = new HashMap<>();
    for (ColumnPath column : columns) {
      long values = cells.next();
      long distinct = Math.min(values, cells.next());
      Long average = cells.next();
      Long longest = cells.next();
      boolean hasLength =
          names.type(column) == Primitive.STRING || names.type(column) == Primitive.BINARY;
      measured.put(
          ColumnNames.physical(metadata, column),
          new TableStatistics.Column(
              rows,
              distinct,
              rows - values,
              hasLength ? average : null,
              hasLength ? longest : null));
    }
    return measured;
  }

  private void store(
      Snapshot snapshot, long unarchivedRows, Map<String, TableStatistics.Column> measured) {
    Lakehouse lakehouse = context.lakehouse();
    ColumnNames names = new ColumnNames(snapshot.metadata());
    Map<String, TableStatistics.Column> columns = new TreeMap<>();
    TableStatistics.stored(lakehouse, table)
        .ifPresent(earlier -> columns.putAll(earlier.columns()));
    columns.keySet().removeIf(name -> names.logical(name).isEmpty());
    columns.putAll(measured);
    long rows =
        unarchivedRows
            + snapshot.files().stream()
                .filter(DataFile::isArchived)
                .mapToLong(file -> file.liveRows().orElse(0))
                .sum();
    new TableStatistics(
            lakehouse.clock().instant(), snapshot.version(), rows, snapshot.sizeInBytes(), columns)
        .store(lakehouse, table.id());
  }
}
