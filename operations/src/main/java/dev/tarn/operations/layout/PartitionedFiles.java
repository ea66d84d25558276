package dev.tarn.operations.layout;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.scan.TableScanSql;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.errors.StorageError;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.statistics.ColumnSummary;
import dev.tarn.storage.statistics.StoredStatistics;
import dev.tarn.storage.table.Snapshot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Prepares the files of a partitioned table for a table that is not. */
final class PartitionedFiles {
  private static final int FILES_PER_QUERY = 1000;

  /** Keeps the digits of every number. */
  private static final JsonMapper EXACT_JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private final OperationContext context;
  private final Set<String> knownComplete = new HashSet<>();

  PartitionedFiles(OperationContext context) {
    this.context = context;
  }

  /**
   * The files that would read differently without the log's partition values. Most other writers
   * leave partition columns out of their files.
   */
  List<DataFile> incomplete(Snapshot snapshot) {
    List<DataFile> unchecked =
        snapshot.files().stream().filter(file -> !knownComplete.contains(file.key())).toList();
    Set<String> wrong = new HashSet<>();
    for (int from = 0; from < unchecked.size(); from += FILES_PER_QUERY) {
      List<DataFile> files =
          unchecked.subList(from, Math.min(unchecked.size(), from + FILES_PER_QUERY));
      List<String> columns = snapshot.metadata().partitionColumns();
      for (List<@Nullable Object> row : context.execution().fetch(storedValues(snapshot, files))) {
        DataFile file = files.get(((Long) Objects.requireNonNull(row.get(0))).intValue());
        for (int i = 0; i < columns.size(); i++) {
          if (!Objects.deepEquals(row.get(i + 1), snapshot.partitionValue(file, columns.get(i)))) {
            wrong.add(file.key());
          }
        }
      }
    }
    unchecked.stream()
        .map(DataFile::key)
        .filter(key -> !wrong.contains(key))
        .forEach(knownComplete::add);
    return unchecked.stream().filter(file -> wrong.contains(file.key())).toList();
  }

  /** Each file's place, with the values that it holds in the partition columns. */
  private Query storedValues(Snapshot snapshot, List<DataFile> files) {
    TableMetadata flat = snapshot.metadata().withPartitionColumns(List.of());
    Query scan =
        new TableScanSql(context, snapshot, flat, TableScanSql.POSITION).scan(files, all -> true);
    StringJoiner select = new StringJoiner(", ").add(ExecutorSql.column(flat.schema().size()));
    List<Field> fields = new ArrayList<>(List.of(TableScanSql.POSITION.get(0)));
    for (Field column : snapshot.metadata().partitionFields()) {
      select.add(ExecutorSql.column(flat.schema().indexOf(column.name())));
      fields.add(column);
    }
    return new Query(
        "SELECT DISTINCT %s FROM (%s)".formatted(select, scan.sql()), new StructType(fields));
  }

  /** The file with its partition values moved into its statistics, where they prune as well. */
  static DataFile unpartitioned(Snapshot snapshot, DataFile file) {
    if (file.rows().isEmpty()) {
      return file.withoutPartitionValues();
    }
    long rows = file.rows().getAsLong();
    Map<ColumnPath, ColumnSummary> summaries = new LinkedHashMap<>();
    for (String column : snapshot.metadata().partitionColumns()) {
      Object value = snapshot.partitionValue(file, column);
      summaries.put(
          ColumnPath.of(column), new ColumnSummary(value, value, value == null ? rows : 0));
    }
    try {
      JsonNode merged = EXACT_JSON.readTree(file.statistics().json());
      JsonNode added =
          EXACT_JSON.readTree(StoredStatistics.of(snapshot.metadata(), rows, summaries).json());
      for (String section : List.of("minValues", "maxValues", "nullCount")) {
        merged.withObjectProperty(section).setAll(added.withObjectProperty(section));
      }
      return file.withoutPartitionValues()
          .withStatistics(StoredStatistics.parse(EXACT_JSON.writeValueAsString(merged)));
    } catch (JsonProcessingException e) {
      throw StorageError.DELTA_LOG_CORRUPT.with(
          "The statistics of " + file.path() + " are not valid JSON.", e);
    }
  }
}
