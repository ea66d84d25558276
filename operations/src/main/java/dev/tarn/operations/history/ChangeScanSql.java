package dev.tarn.operations.history;

import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.scan.TableScanSql;
import dev.tarn.storage.log.CommitTimes;
import dev.tarn.storage.schema.ChangeColumns;
import dev.tarn.storage.schema.ColumnMapping;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.table.Snapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The query for a list of changes. Files that are read alike share one scan, however many versions
 * they come from, and a join on the file's place gives each row its version and type.
 */
record ChangeScanSql(
    OperationContext context, Snapshot latest, TableMetadata definition, CommitTimes times) {
  private static final StructType FILE_LABELS =
      StructType.of(
          new Field("file", Primitive.LONG),
          new Field("type", Primitive.STRING),
          new Field("version", Primitive.LONG),
          new Field("millis", Primitive.LONG));
  private static final StructType POSITIONS = new StructType(TableScanSql.POSITION);

  /** What changes must share to be read by one scan. */
  private record Kind(boolean changeFile, boolean someRows, List<String> partitionColumns) {}

  Query of(List<FileChange> changes) {
    StructType columns = plus(ChangeColumns.ALL);
    if (changes.isEmpty()) {
      return ExecutorSql.values(columns, List.of());
    }
    Map<Kind, List<FileChange>> kinds = new LinkedHashMap<>();
    for (FileChange change : changes) {
      Kind kind =
          new Kind(
              change.type() == null, change.only() != null, partitionColumns(change.definition()));
      kinds.computeIfAbsent(kind, any -> new ArrayList<>()).add(change);
    }
    StringJoiner union = new StringJoiner(" UNION ALL ");
    kinds.forEach((kind, alike) -> union.add(scan(kind, alike)));
    // So that no cast or division in the user's query meets a row that did not change.
    return context.execution().shield(new Query(union.toString(), columns));
  }

  /** The partition columns of an earlier definition, by the names that they have now. */
  private List<String> partitionColumns(TableMetadata then) {
    return then.partitionFields().stream()
        .map(field -> definition.logicalPath(List.of(then.columnMapping().physicalName(field))))
        .map(path -> path.orElseThrow().parts().get(0))
        .toList();
  }

  private String scan(Kind kind, List<FileChange> changes) {
    TableMetadata stored = definition.withPartitionColumns(kind.partitionColumns());
    if (kind.changeFile()) {
      stored = stored.withSchema(plus(List.of(ChangeColumns.TYPE)));
      if (stored.columnMapping() == ColumnMapping.ID) {
        // The type of change has no field id.
        stored = stored.withProperty(ColumnMapping.MODE, "name");
      }
    }
    Query rows =
        new TableScanSql(context, latest, stored, TableScanSql.POSITION)
            .scan(changes.stream().map(FileChange::file).toList(), all -> true);
    int width = definition.schema().size();
    String file = "r." + ExecutorSql.column(stored.schema().size());
    String row = "r." + ExecutorSql.column(stored.schema().size() + 1);

    StringJoiner select = new StringJoiner(", ");
    IntStream.range(0, width).forEach(i -> select.add("r." + ExecutorSql.column(i)));
    select.add(
        (kind.changeFile() ? "r." + ExecutorSql.column(width) : "f.c1")
            + " AS "
            + ExecutorSql.column(width));
    select.add("f.c2 AS " + ExecutorSql.column(width + 1));
    select.add("make_timestamptz(f.c3 * 1000) AS " + ExecutorSql.column(width + 2));
    String sql =
        "SELECT %s FROM (%s) r JOIN (%s) f ON f.c0 = %s"
            .formatted(select, rows.sql(), labels(changes).sql(), file);
    return kind.someRows()
        ? sql
            + " JOIN (%s) p ON p.c0 = %s AND p.c1 = %s"
                .formatted(positions(changes).sql(), file, row)
        : sql;
  }

  private Query labels(List<FileChange> changes) {
    Map<Long, Instant> committed = new HashMap<>();
    List<List<@Nullable Object>> labels = new ArrayList<>();
    for (FileChange change : changes) {
      labels.add(
          List.of(
              (long) labels.size(),
              Objects.requireNonNullElse(change.type(), ""),
              change.version(),
              committed.computeIfAbsent(change.version(), times::of).toEpochMilli()));
    }
    return context.execution().load(Rows.of(FILE_LABELS, labels));
  }

  private Query positions(List<FileChange> changes) {
    Iterator<List<@Nullable Object>> positions =
        IntStream.range(0, changes.size())
            .boxed()
            .flatMap(
                file ->
                    Objects.requireNonNull(changes.get(file).only())
                        .positions()
                        .<List<@Nullable Object>>mapToObj(row -> List.of((long) file, row)))
            .iterator();
    return context
        .execution()
        .load(
            new Rows() {
              @Override
              public StructType columns() {
                return POSITIONS;
              }

              @Override
              public @Nullable List<@Nullable Object> next() {
                return positions.hasNext() ? positions.next() : null;
              }

              @Override
              public void close() {}
            });
  }

  private StructType plus(List<Field> extras) {
    return new StructType(
        Stream.concat(definition.schema().fields().stream(), extras.stream()).toList());
  }
}
