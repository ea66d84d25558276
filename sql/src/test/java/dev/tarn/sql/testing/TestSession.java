package dev.tarn.sql.testing;

import dev.tarn.model.metastore.QueryRecord;
import dev.tarn.model.types.TypedValue;
import dev.tarn.operations.executor.Cancellation;
import dev.tarn.operations.executor.Rows;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.engine.Session;
import dev.tarn.sql.engine.SqlEngine;
import java.util.Arrays;
import java.util.List;

/** Runs statements to their end. */
public record TestSession(SqlEngine engine, Session session) {
  public CaseScript.Table table(String sql, TypedValue... parameters) {
    try (Result result = session.prepare(sql).execute(List.of(parameters), new Cancellation())) {
      Rows rows = result.rows();
      if (rows == null) {
        return new CaseScript.Table(List.of(), List.of());
      }
      return new CaseScript.Table(rows.columns().names(), rows.remaining());
    }
  }

  public List<List<Object>> rows(String sql, TypedValue... parameters) {
    return table(sql, parameters).rows();
  }

  /** The rows as a script shows them: {@code 1|a|NULL}. */
  public List<String> lines(String sql, TypedValue... parameters) {
    return table(sql, parameters).lines(List.of());
  }

  /** The first value of the first row. */
  public Object value(String sql, TypedValue... parameters) {
    return rows(sql, parameters).get(0).get(0);
  }

  public void run(String... statements) {
    Arrays.stream(statements).forEach(this::table);
  }

  /** What the engine's most recent statement read. */
  public QueryRecord.Work lastWork() {
    return engine.lakehouse().metastore().newestQueries(1).get(0).work();
  }
}
