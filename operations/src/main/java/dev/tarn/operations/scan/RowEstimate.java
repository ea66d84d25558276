package dev.tarn.operations.scan;

import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.Projection;
import dev.tarn.operations.executor.Query;
import dev.tarn.storage.actions.DataFile;
import java.util.List;

/**
 * Tells the executor how many rows a scan has. Given a schema, DuckDB opens no file while it plans,
 * takes every scan for one row, and may then build a join's hash table from the largest table.
 */
public final class RowEstimate {
  /** For files whose writer did not count their rows. */
  private static final long USUAL_ROW_BYTES = 50;

  private RowEstimate() {}

  /**
   * The same rows, for a scan that takes part in a join or a subquery. Elsewhere it is better left
   * out, because the executor then reads whole structs rather than single fields.
   */
  public static Query attach(Query scan, List<DataFile> files) {
    long rows =
        files.stream().mapToLong(file -> file.rows().orElse(file.size() / USUAL_ROW_BYTES)).sum();
    if (rows <= 1) {
      return scan;
    }
    // A branch that gives no rows, in a way that the planner cannot foresee.
    Projection none = new Projection();
    scan.columns()
        .fields()
        .forEach(field -> none.add(field, ExecutorSql.cast("unknown", field.type())));
    String source =
        "SELECT CAST(range AS VARCHAR) AS unknown FROM range(" + rows + ") LIMIT (SELECT 0)";
    return Projection.unionAll(List.of(scan, none.from(new Query(source, StructType.of()))));
  }
}
