package dev.tarn.sql.engine;

import dev.tarn.operations.executor.Rows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a statement gives. Closing it, or reading its last row, ends the statement.
 *
 * @param rows null if the statement has none to give, as CREATE SCHEMA has not
 * @param updateCount the rows changed, or -1 if the statement is a query or a report
 * @param warnings what the caller should know although the statement succeeded
 */
public record Result(@Nullable Rows rows, long updateCount, List<String> warnings)
    implements AutoCloseable {
  public Result(@Nullable Rows rows, long updateCount) {
    this(rows, updateCount, List.of());
  }

  /** The result of a statement that changed the catalog or the session. */
  public static Result done() {
    return new Result(null, 0);
  }

  public static Result of(Rows rows) {
    return new Result(rows, -1);
  }

  /** The result of a statement that changed rows; {@code report} is its one row of counts. */
  public static Result changed(long count, Rows report) {
    return new Result(report, count);
  }

  @Override
  public void close() {
    if (rows != null) {
      rows.close();
    }
  }
}
