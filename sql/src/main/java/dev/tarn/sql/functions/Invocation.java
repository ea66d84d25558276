package dev.tarn.sql.functions;

import dev.tarn.model.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The clauses around one call of an aggregate or window function.
 *
 * @param filter the SQL of the FILTER condition
 * @param window the SQL inside {@code OVER (…)}
 */
public record Invocation(
    boolean distinct, boolean ignoreNulls, @Nullable String filter, @Nullable String window) {
  /** Writes a call of one of the executor's aggregates, with DISTINCT, FILTER and OVER. */
  public String call(String function, String arguments) {
    return function
        + (distinct ? "(DISTINCT " : "(")
        + arguments
        + ")"
        + (filter == null ? "" : " FILTER (WHERE " + filter + ")")
        + (window == null ? "" : " OVER (" + window + ")");
  }

  Expr of(DataType type, String function, Expr... arguments) {
    return new Expr(type, call(function, Sql.list(List.of(arguments))));
  }

  Invocation distinctly() {
    return new Invocation(true, ignoreNulls, filter, window);
  }

  /** The same call, over only the rows that also meet this condition. */
  public Invocation where(String condition) {
    String both = filter == null ? condition : filter + " AND " + condition;
    return new Invocation(distinct, ignoreNulls, both, window);
  }
}
