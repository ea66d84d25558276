package dev.tarn.operations.catalogs;

import dev.tarn.model.metastore.QueryRecord;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.principals.Principals;
import dev.tarn.operations.system.SystemTables;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The shape of {@code system.query.history}. */
public final class QueryHistoryTable {
  public static final ObjectName NAME = ObjectName.of(Access.SYSTEM_CATALOG, "query", "history");

  public static final StructType COLUMNS =
      StructType.of(
          new Field("statement_id", Primitive.STRING),
          new Field("statement_text", Primitive.STRING),
          new Field("executed_by", Primitive.STRING),
          new Field("start_time", Primitive.TIMESTAMP),
          new Field("end_time", Primitive.TIMESTAMP),
          new Field("total_duration_ms", Primitive.LONG),
          new Field("read_files", Primitive.LONG),
          new Field("pruned_files", Primitive.LONG),
          new Field("read_bytes", Primitive.LONG),
          new Field("produced_rows", Primitive.LONG),
          new Field("execution_status", Primitive.STRING),
          new Field("error_message", Primitive.STRING));

  private static final int SHOWN_ROWS = 10_000;

  private QueryHistoryTable() {}

  /** A user sees their own statements, unless they were given all. */
  public static List<List<@Nullable Object>> rows(OperationContext context) {
    boolean all = SystemTables.showsAllRows(context, NAME);
    Principals principals = Principals.of(context.lakehouse().metastore());
    return context.lakehouse().metastore().newestQueries(SHOWN_ROWS).stream()
        .filter(query -> all || principals.did(context.user(), query.started()))
        .map(QueryHistoryTable::row)
        .toList();
  }

  public static List<@Nullable Object> row(QueryRecord query) {
    return Arrays.asList(
        query.id().toString(),
        query.text(),
        query.started().by(),
        query.started().at(),
        query.started().at().plusMillis(query.durationMillis()),
        query.durationMillis(),
        query.work().readFiles(),
        query.work().prunedFiles(),
        query.work().readBytes(),
        query.work().producedRows(),
        query.status().name(),
        query.error());
  }
}
