package dev.tarn.operations.scan;

import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.FileSql;
import dev.tarn.operations.executor.Query;
import dev.tarn.storage.schema.TableMetadata;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Reads a file that this process has just written, which no snapshot has yet. */
public final class WrittenFileSql {
  private WrittenFileSql() {}

  /** One column, which is no partition column, as a scan of the table will give it. */
  public static Query column(TableMetadata definition, Path file, Field column) {
    FileSchemaSql schema = new FileSchemaSql(definition.columnMapping(), false);
    return new Query(
        "SELECT %s AS c0 FROM read_parquet(%s, schema = %s, hive_partitioning = false)"
            .formatted(
                schema.convert("stored0", column.type()),
                FileSql.paths(List.of(file)),
                schema.option(Map.of("stored0", column))),
        StructType.of(column));
  }
}
