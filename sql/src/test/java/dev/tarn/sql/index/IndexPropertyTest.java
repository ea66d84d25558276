package dev.tarn.sql.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.sql.testing.TestEngine;
import dev.tarn.sql.testing.TestSession;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random writes and lookups give the same rows with indexes as a table without any. */
class IndexPropertyTest {
  /** Values are told apart by their text; {@code others} are constants of further types. */
  private record Column(String name, String type, List<String> values, List<String> others) {
    static Column of(String name, String type, String values, String others) {
      return new Column(name, type, List.of(values.split(";")), List.of(others.split(";")));
    }

    String value(Random random) {
      return random.nextInt(8) == 0
          ? "CAST(NULL AS " + type + ")"
          : "CAST('" + pick(random, values) + "' AS " + type + ")";
    }

    String constant(Random random) {
      return random.nextInt(4) == 0 ? pick(random, others) : value(random);
    }
  }

  private static final String TIMES =
      "0001-01-02 00:00:00;1582-10-10 00:00:00;1969-12-31 23:59:59.999999;1970-01-01 00:00:00;2030-03-10 02:30:00;2030-11-03 01:30:00.000001;9999-12-30 00:00:00";

  private static final List<Column> COLUMNS =
      List.of(
          Column.of("y", "TINYINT", "-128;-1;0;1;100;127", "100;1L;-1.0;0D;'127'"),
          Column.of(
              "i", "INT", "-2147483648;-7;0;1;16777217;2147483647", "1L;-7.00;-0D;1.5;16777216F"),
          Column.of(
              "l",
              "BIGINT",
              "-9223372036854775808;0;10;9007199254740992;9007199254740993;9223372036854775807",
              "10;9007199254740992D;10.0;1E1;9223372036854775808"),
          Column.of(
              "d", "DOUBLE", "NaN;-0.0;0.0;0.1;1;-Infinity;Infinity;4.9E-324", "0;1L;0.1;0.1F"),
          Column.of("f", "FLOAT", "NaN;-0.0;0.0;0.1;0.5;16777216;Infinity", "0;0.5D;0.1;16777217"),
          Column.of("p", "DECIMAL(30,2)", "-1.5;0;0.01;1.25;100;1e25", "100;1.250;-1.5;0.01D;1.3"),
          Column.of("s", "STRING", ";a;A;a ;é;😀;" + "k".repeat(40) + "1;" + "k".repeat(40), "'b'"),
          Column.of("bin", "BINARY", ";a;ab;é;z", "X'61';X'00'"),
          Column.of("b", "BOOLEAN", "true;false", "true"),
          Column.of(
              "dt",
              "DATE",
              "0001-01-02;1582-10-10;1969-12-31;1970-01-01;9999-12-30",
              "'1970-01-01';TIMESTAMP '1970-01-01 00:00:00'"),
          Column.of("ts", "TIMESTAMP", TIMES, "DATE '1970-01-01';'1970-01-01 00:00:00Z'"),
          Column.of("ntz", "TIMESTAMP_NTZ", TIMES, "DATE '1970-01-01'"));

  private static final List<String> CASTS =
      List.of(
          "CAST(p AS DECIMAL(30,1)) = 1.3",
          "CAST(p AS DECIMAL(38,4)) = 1.25",
          "CAST(p AS DECIMAL(30,0)) = -2",
          "CAST(d AS FLOAT) = 0.1F",
          "CAST(f AS DOUBLE) = CAST(0.1F AS DOUBLE)",
          "CAST(i AS FLOAT) = 16777216F",
          "CAST(CAST(y AS BIGINT) AS DOUBLE) = 100",
          "CAST(ts AS DATE) = DATE '1969-12-31'",
          "left(s, 1) = 'k'",
          "s LIKE 'a'",
          "b");

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static String condition(Random random, int depth) {
    Column column = pick(random, COLUMNS);
    String name = column.name();
    return switch (random.nextInt(depth == 0 ? 8 : 12)) {
      case 0, 1, 2 -> name + " = " + column.constant(random);
      case 3 -> name + " <=> " + column.constant(random);
      case 4 -> name + " IN (" + column.constant(random) + ", " + column.value(random) + ")";
      case 5 -> name + pick(random, List.of(" <> ", " < ")) + column.constant(random);
      case 6 -> "st.x = " + COLUMNS.get(1).constant(random);
      case 7 -> pick(random, CASTS);
      case 8 -> "NOT (" + condition(random, depth - 1) + ")";
      default ->
          "(%s %s %s)"
              .formatted(
                  condition(random, depth - 1),
                  random.nextBoolean() ? "AND" : "OR",
                  condition(random, depth - 1));
    };
  }

  private static String insert(Random random, int batch) {
    StringJoiner rows = new StringJoiner(", ", "INSERT INTO t VALUES ", "");
    for (int i = 0; i < 3; i++) {
      StringJoiner row = new StringJoiner(", ", "(", ")").add(String.valueOf(batch * 3 + i));
      COLUMNS.forEach(column -> row.add(column.value(random)));
      rows.add(row.add("named_struct('x', " + COLUMNS.get(1).value(random) + ")").toString());
    }
    return rows.toString();
  }

  @Test
  void indexesChangeNoAnswer(@TempDir Path folder) {
    long seed = Long.getLong("seed", 1);
    Random random = new Random(seed);
    try (TestEngine engine = new TestEngine(folder)) {
      TestSession on = engine.session();
      TestSession off = engine.session();
      off.run("SET tarn.optimizer.indexes = false");
      Consumer<String> both = sql -> List.of(on, off).forEach(session -> session.run(sql));
      both.accept("SET TIME ZONE 'America/Denver'");
      both.accept(
          COLUMNS.stream()
              .map(column -> column.name() + " " + column.type())
              .collect(
                  Collectors.joining(", ", "CREATE TABLE t (id INT, ", ", st STRUCT<x: INT>)")));
      for (int batch = 0; batch < 8; batch++) {
        both.accept(insert(random, batch));
        if (batch == 3) {
          COLUMNS.forEach(
              column -> on.run("CREATE INDEX %1$s ON t (%1$s)".formatted(column.name())));
          on.run("CREATE INDEX x ON t (st.x)");
        }
      }
      int pruned = 0;
      for (int round = 1; round <= Integer.getInteger("rounds", 150); round++) {
        if (round % 30 == 0) {
          both.accept(
              pick(random, List.of("DELETE FROM t", "UPDATE t SET y = 1, s = 'a'"))
                  + " WHERE id % 3 = 0 AND "
                  + condition(random, 1));
        }
        String query = "SELECT id FROM t WHERE " + condition(random, 2) + " ORDER BY id";
        List<String> expected = off.lines(query);
        long opened = off.lastWork().readFiles();
        assertThat(on.lines(query)).as("seed %d: %s", seed, query).isEqualTo(expected);
        pruned += on.lastWork().readFiles() < opened ? 1 : 0;
      }
      assertThat(pruned).as("lookups in which an index skipped files").isGreaterThan(30);
    }
  }
}
