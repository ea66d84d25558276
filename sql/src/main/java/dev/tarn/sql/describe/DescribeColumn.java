package dev.tarn.sql.describe;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.ValueOrder;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.statistics.TableStatistics;
import dev.tarn.operations.tables.ColumnRules;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.engine.Listing;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.statistics.FileStatistics;
import dev.tarn.storage.table.Snapshot;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** DESCRIBE of one column or struct field. */
record DescribeColumn(RelationName table, List<String> column, boolean extended)
    implements Listing {
  @Override
  public Rows rows(StatementContext context) {
    TableMetadata columns = TableMetadata.of(table.columns(context));
    ColumnPath path = ColumnRules.resolve(columns, column);
    Field field = Objects.requireNonNull(columns.fieldsByPath().get(path));
    Report report =
        Report.of("info_name STRING, info_value STRING")
            .add("col_name", field.name())
            .add("data_type", DescribeRelation.typeText(field))
            .add("comment", Objects.requireNonNullElse(field.metadataText(Field.COMMENT), "NULL"));
    if (extended && table.view(context).isEmpty()) {
      addStatistics(context, report, path);
    }
    return report.rows();
  }

  private void addStatistics(StatementContext context, Report report, ColumnPath path) {
    TableHandle handle = table.table(context, Privilege.BROWSE);
    Snapshot snapshot = handle.table().latest();
    TableStatistics.shown(context.operation(), handle)
        .flatMap(counts -> counts.column(snapshot.metadata(), path))
        .ifPresent(
            counts -> {
              context.operation().trail().read(handle, null);
              report
                  .add(
                      "min",
                      bound(snapshot, path, file -> file.exactMin(path), ValueOrder::compare))
                  .add(
                      "max",
                      bound(
                          snapshot,
                          path,
                          file -> file.exactMax(path),
                          (one, other) -> ValueOrder.compare(other, one)))
                  .add("num_nulls", Long.toString(counts.nulls()))
                  .add("distinct_count", Long.toString(counts.distinct()))
                  .add("avg_col_len", Objects.toString(counts.averageLength(), "NULL"))
                  .add("max_col_len", Objects.toString(counts.maxLength(), "NULL"))
                  .add("histogram", "NULL");
              if (snapshot.files().stream().anyMatch(DataFile::isArchived)) {
                report.add(
                    "note",
                    "ANALYZE leaves out archived files. The counts and lengths are of %d rows."
                        .formatted(counts.rows()));
              }
            });
  }

  /**
   * The first of the files' bounds in this order, if each file's statistics give its own exactly.
   */
  private static String bound(
      Snapshot snapshot,
      ColumnPath path,
      Function<FileStatistics, Optional<Object>> ofFile,
      Comparator<Object> order) {
    List<Optional<Object>> bounds =
        snapshot.files().stream()
            .map(snapshot::statistics)
            .filter(file -> file.range(path).mayHaveValues())
            .map(ofFile)
            .toList();
    return bounds.contains(Optional.empty())
        ? "NULL"
        : bounds.stream().flatMap(Optional::stream).min(order).map(Object::toString).orElse("NULL");
  }
}
