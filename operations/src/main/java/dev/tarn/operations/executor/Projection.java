package dev.tarn.operations.executor;

import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Builds a query column by column. */
public final class Projection {
  /**
   * Finds columns in the executor's SQL, with their position as group 1, and passes over strings.
   */
  public static final Pattern COLUMN_OR_STRING = Pattern.compile("'[^']*'|\\bc(\\d+)\\b");

  private final List<Field> fields = new ArrayList<>();
  private final StringJoiner select = new StringJoiner(", ").setEmptyValue("NULL AS no_columns");

  /** Starts with the source's first columns, unchanged. */
  public static Projection keeping(StructType columns) {
    Projection projection = new Projection();
    for (int i = 0; i < columns.size(); i++) {
      projection.add(columns.field(i), "source." + ExecutorSql.column(i));
    }
    return projection;
  }

  public Projection add(Field field, String sql) {
    select.add(sql + " AS " + ExecutorSql.column(fields.size()));
    fields.add(field);
    return this;
  }

  /** The input is called {@code source}. */
  public Query from(Query source) {
    return from(source, "");
  }

  public Query from(Query source, String clauses) {
    return new Query(
        "SELECT " + select + " FROM (" + source.sql() + ") source " + clauses,
        new StructType(fields));
  }

  public static Query unionAll(List<Query> parts) {
    return new Query(
        parts.stream()
            .map(part -> "(" + part.sql() + ")")
            .collect(Collectors.joining(" UNION ALL ")),
        parts.get(0).columns());
  }

  public static long count(Execution execution, Query rows) {
    return execution.fetchLong("SELECT count(*) FROM (" + rows.sql() + ")");
  }
}
