package dev.tarn.operations.lifecycle;

import dev.tarn.model.types.DataType;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.policies.lifecycle.AgedRows;
import dev.tarn.policies.lifecycle.Rule;
import java.time.Instant;
import java.util.StringJoiner;

/** {@link AgedRows} in the executor's SQL. */
public final class AgedRowsSql {
  private AgedRowsSql() {}

  /** A condition over the table's columns as c0, c1, …. It is NULL or false for other rows. */
  public static String condition(AgedRows rows, StructType schema) {
    StringJoiner all = new StringJoiner(" AND ", "(", ")");
    StringJoiner any = new StringJoiner(" OR ", "(", ")").setEmptyValue("false");
    rows.rules().forEach(rule -> any.add(reached(rule, rows.now(), schema)));
    all.add(any.toString());
    rows.minimums().forEach(rule -> all.add(reached(rule, rows.now(), schema)));
    return all.toString();
  }

  private static String reached(Rule rule, Instant now, StructType schema) {
    StringJoiner value = new StringJoiner(".");
    DataType type = schema;
    for (String part : rule.column().path().parts()) {
      StructType struct = (StructType) type;
      int position = struct.indexOf(part);
      value.add(value.length() == 0 ? ExecutorSql.column(position) : ExecutorSql.field(position));
      type = struct.field(position).type();
    }
    return value + " < " + ExecutorSql.literal(type, rule.bound(now));
  }
}
