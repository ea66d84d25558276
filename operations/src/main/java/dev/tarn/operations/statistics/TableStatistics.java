package dev.tarn.operations.statistics;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.guards.Guards;
import dev.tarn.operations.records.AttachmentKind;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.workload.ColumnNames;
import dev.tarn.storage.schema.TableMetadata;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What ANALYZE found. It holds no values of rows: least and greatest values come from the files'
 * statistics, which go when the rows go.
 *
 * @param columns by physical name
 */
public record TableStatistics(
    Instant at, long version, long rows, long bytes, Map<String, Column> columns) {
  private static final AttachmentKind<TableStatistics> KIND =
      new AttachmentKind<>("table_statistics", 1, TableStatistics.class).unaudited();

  /**
   * One column.
   *
   * @param rows the table's, when this column was measured
   * @param averageLength of a string or binary value; otherwise null, as is {@code maxLength}
   */
  public record Column(
      long rows,
      long distinct,
      long nulls,
      @Nullable Long averageLength,
      @Nullable Long maxLength) {}

  /** Empty too for a caller from whom a row filter or a mask hides some of what was counted. */
  public static Optional<TableStatistics> visible(OperationContext context, TableHandle table) {
    return stored(context.lakehouse(), table).filter(counts -> !Guards.restricts(context, table));
  }

  /** The same for a report, which needs the right to read the rows. */
  public static Optional<TableStatistics> shown(OperationContext context, TableHandle table) {
    return visible(context, table)
        .filter(
            counts -> Access.may(context, Privilege.SELECT, Objects.requireNonNull(table.entry())));
  }

  static Optional<TableStatistics> stored(Lakehouse lakehouse, TableHandle table) {
    return Optional.ofNullable(table.entry())
        .flatMap(entry -> KIND.get(lakehouse.metastore(), entry.id(), ""));
  }

  void store(Lakehouse lakehouse, UUID table) {
    lakehouse
        .metastore()
        .transact(
            store -> {
              store.get(table).ifPresent(still -> KIND.put(store, table, "", this));
              return table;
            });
  }

  public Optional<Column> column(TableMetadata metadata, ColumnPath column) {
    return Optional.ofNullable(columns.get(ColumnNames.physical(metadata, column)));
  }
}
