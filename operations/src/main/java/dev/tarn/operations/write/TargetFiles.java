package dev.tarn.operations.write;

import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.Projection;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.scan.TableScanSql;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.table.Transaction;
import dev.tarn.storage.vectors.DeletedRows;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files that a change may touch, and the rows that it takes out of them. */
final class TargetFiles {
  private final OperationContext context;
  private final Transaction transaction;
  private final List<DataFile> files;
  private final Map<Integer, DeletedRows> taken = new TreeMap<>();

  TargetFiles(OperationContext context, Transaction transaction, List<DataFile> files) {
    this.context = context;
    this.transaction = transaction;
    this.files = files;
  }

  /** The table's columns, then the row's {@link TableScanSql#POSITION}, then the extras. */
  Query scan(IntPredicate chosen, List<Field> extras) {
    List<Field> after = Stream.concat(TableScanSql.POSITION.stream(), extras.stream()).toList();
    return new TableScanSql(context, transaction.snapshot(), transaction.metadata(), after)
        .scan(files, chosen);
  }

  /** Notes the rows at these positions as gone, and gives the number of different ones. */
  long take(Query positions) {
    Map<Integer, DeletedRows.Builder> found = new HashMap<>();
    try (Rows rows = context.execution().query(positions)) {
      for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
        found
            .computeIfAbsent(
                Math.toIntExact((Long) Objects.requireNonNull(row.get(0))),
                file -> new DeletedRows.Builder())
            .add((Long) Objects.requireNonNull(row.get(1)));
      }
    }
    long count = 0;
    for (Map.Entry<Integer, DeletedRows.Builder> file : found.entrySet()) {
      DeletedRows rows = file.getValue().build();
      taken.merge(file.getKey(), rows, DeletedRows::union);
      count += rows.count();
    }
    return count;
  }

  boolean isTouched() {
    return !taken.isEmpty();
  }

  /** The touched files that have no rows left. */
  List<DataFile> emptied() {
    return taken.keySet().stream().filter(this::isEmptied).map(files::get).toList();
  }

  /** The other touched files, with the rows taken from each. */
  Map<DataFile, DeletedRows> thinned() {
    Map<DataFile, DeletedRows> thinned = new LinkedHashMap<>();
    taken.forEach(
        (file, rows) -> {
          if (!isEmptied(file)) {
            thinned.put(files.get(file), rows);
          }
        });
    return thinned;
  }

  /** The old values of rows that were taken. */
  Query rowsAt(Query positions) {
    return join("SEMI", positions, taken::containsKey);
  }

  /** The rows that stay in the thinned files, given the positions of all that were taken. */
  Query rowsBesides(Query positions) {
    return join("ANTI", positions, file -> taken.containsKey(file) && !isEmptied(file));
  }

  private Query join(String kind, Query positions, IntPredicate chosen) {
    StructType schema = transaction.metadata().schema();
    return Projection.keeping(schema)
        .from(
            scan(chosen, List.of()),
            "%s JOIN (%s) taken ON source.%s = taken.c0 AND source.%s = taken.c1"
                .formatted(
                    kind,
                    positions.sql(),
                    ExecutorSql.column(schema.size()),
                    ExecutorSql.column(schema.size() + 1)));
  }

  private boolean isEmptied(int file) {
    return files.get(file).liveRows().orElse(-1)
        == taken.getOrDefault(file, DeletedRows.NONE).count();
  }
}
