package dev.tarn.operations.scan;

import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.Projection;
import dev.tarn.operations.executor.Query;
import java.util.List;

/**
 * Tells the executor how many rows a scan has. Given a schema, DuckDB opens no file while it plans,
 * takes the scan for one row, and may then build a join's hash table from the largest table.
 */
final class RowEstimate {
  /** For files whose writer did not count their rows. */
  private static final long USUAL_ROW_BYTES = 50;

  private RowEstimate() {}

  static long rows(List<ScannedFile> files) {
    return files.stream()
        .map(ScannedFile::file)
        .mapToLong(file -> file.rows().orElse(file.size() / USUAL_ROW_BYTES))
        .sum();
  }

  /** The same rows. Only for joins, because the executor then reads structs whole. */
  static Query attach(Query scan, List<ScannedFile> files) {
    long rows = rows(files);
    if (rows <= 1) {
      return scan;
    }
    // A branch that gives no rows, in a way that the planner cannot foresee. It comes first,
    // because a union has the distinct counts of its first branch.
    Projection none = new Projection();
    scan.columns()
        .fields()
        .forEach(field -> none.add(field, ExecutorSql.cast("unknown", field.type())));
    String source =
        "SELECT CAST(range AS VARCHAR) AS unknown FROM range(" + rows + ") LIMIT (SELECT 0)";
    return Projection.unionAll(List.of(none.from(new Query(source, StructType.of())), scan));
  }
}
