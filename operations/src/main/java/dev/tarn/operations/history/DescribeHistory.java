package dev.tarn.operations.history;

import static dev.tarn.model.types.Primitive.STRING;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.guards.Guards;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.storage.json.LogJson;
import dev.tarn.storage.table.HistoryEntry;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table's commits, newest first, in Databricks' columns. */
public final class DescribeHistory {
  private static final DataType TEXT_MAP = new MapType(STRING, STRING);
  private static final StructType JOB =
      texts("jobId", "jobName", "jobRunId", "runId", "jobOwnerId", "triggerType");
  private static final StructType NOTEBOOK = texts("notebookId");

  public static final StructType COLUMNS =
      StructType.of(
          new Field("version", Primitive.LONG),
          new Field("timestamp", Primitive.TIMESTAMP),
          new Field("userId", STRING),
          new Field("userName", STRING),
          new Field("operation", STRING),
          new Field("operationParameters", TEXT_MAP),
          new Field("job", JOB),
          new Field("notebook", NOTEBOOK),
          new Field("clusterId", STRING),
          new Field("readVersion", Primitive.LONG),
          new Field("isolationLevel", STRING),
          new Field("isBlindAppend", Primitive.BOOLEAN),
          new Field("operationMetrics", TEXT_MAP),
          new Field("userMetadata", STRING),
          new Field("engineInfo", STRING));

  private DescribeHistory() {}

  public static Rows run(OperationContext context, TableHandle table, long limit) {
    table.require(context, Privilege.SELECT);
    if (limit < 1) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "The LIMIT of DESCRIBE HISTORY must be at least 1, not " + limit + ".");
    }
    // Conditions quote values, and metrics count rows.
    boolean withheld = Guards.restricts(context, table);
    return Rows.of(
        COLUMNS, table.table().history(limit).stream().map(entry -> row(entry, withheld)).toList());
  }

  private static List<@Nullable Object> row(HistoryEntry entry, boolean withheld) {
    Map<String, String> details = entry.info().details();
    String readVersion = details.getOrDefault("readVersion", "");
    return Arrays.asList(
        entry.version(),
        entry.timestamp(),
        details.get("userId"),
        details.get("userName"),
        entry.info().operation(),
        withheld ? Map.of() : entry.info().parameters(),
        struct(JOB, details.get("job")),
        struct(NOTEBOOK, details.get("notebook")),
        details.get("clusterId"),
        readVersion.matches("-?\\d{1,18}") ? Long.valueOf(readVersion) : null,
        details.get("isolationLevel"),
        details.containsKey("isBlindAppend") ? entry.info().isBlindAppend() : null,
        withheld ? Map.of() : entry.info().metrics(),
        details.get("userMetadata"),
        details.get("engineInfo"));
  }

  private static @Nullable List<@Nullable String> struct(StructType type, @Nullable String json) {
    if (json == null || !json.startsWith("{")) {
      return null;
    }
    Map<String, String> fields = LogJson.textMap(LogJson.parse(json));
    return type.names().stream().map(fields::get).toList();
  }

  private static StructType texts(String... names) {
    return new StructType(Arrays.stream(names).map(name -> new Field(name, STRING)).toList());
  }
}
