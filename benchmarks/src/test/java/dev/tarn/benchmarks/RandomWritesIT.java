package dev.tarn.benchmarks;

import static org.assertj.core.api.Assertions.assertThatCode;

import dev.tarn.benchmarks.RandomSql.Kind;
import dev.tarn.system.Jdbc;
import dev.tarn.system.TarnServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The same generated statements leave the same rows in Tarn's table as in Spark's. */
class RandomWritesIT {
  private static final List<String> LAYOUTS =
      List.of(
          "CLUSTER BY (k, day)",
          "PARTITIONED BY (s) TBLPROPERTIES ('delta.enableDeletionVectors' = 'false')",
          "TBLPROPERTIES ('delta.columnMapping.mode' = 'name', 'delta.enableChangeDataFeed' = 'true')");

  private final RandomSql sql = new RandomSql(RandomSql.seed());
  private int nextId;

  @TestFactory
  Stream<DynamicTest> agreeWithSpark() {
    return IntStream.range(0, LAYOUTS.size())
        .mapToObj(
            i -> DynamicTest.dynamicTest(LAYOUTS.get(i), () -> run("writes_" + i, LAYOUTS.get(i))));
  }

  private void run(String table, String layout) throws SQLException {
    List<String> statements =
        new ArrayList<>(
            List.of(
                "CREATE TABLE %s (%s) USING DELTA %s".formatted(table, RandomSql.COLUMNS, layout),
                insert(table)));
    List<UnaryOperator<String>> steps =
        new ArrayList<>(
            List.of(
                this::insert,
                this::insert,
                this::delete,
                this::delete,
                this::update,
                this::update,
                this::merge,
                this::merge,
                this::merge,
                this::overwrite,
                name -> "OPTIMIZE " + name));
    while (!steps.isEmpty()) {
      statements.add(steps.remove(sql.below(steps.size())).apply(table));
    }
    try (Connection tarn = TarnServer.shared().connect()) {
      for (int i = 0; i < statements.size(); i++) {
        String statement = statements.get(i);
        Spark.run(statement);
        assertThatCode(
                () -> {
                  Jdbc.run(tarn, statement);
                  new Comparison(tarn).assertSameRows("SELECT * FROM " + table);
                })
            .as(String.join(";\n", statements.subList(0, i + 1)))
            .doesNotThrowAnyException();
      }
      // Spark must also find those rows in the files that Tarn wrote.
      String location = Jdbc.row(tarn, "SELECT location FROM (DESCRIBE DETAIL " + table + ")");
      new Comparison(tarn)
          .assertSameRows("SELECT * FROM " + table, "SELECT * FROM delta.`" + location + "`");
    }
  }

  private String newRows(int count) {
    nextId += count;
    return sql.rows(IntStream.range(nextId - count, nextId));
  }

  private String insert(String table) {
    return "INSERT INTO " + table + " " + newRows(25);
  }

  private String overwrite(String table) {
    String range = "k >= " + sql.below(6);
    return sql.pick(
        "INSERT OVERWRITE " + table + " " + newRows(25),
        "INSERT INTO %s REPLACE WHERE %s %s WHERE %2$s".formatted(table, range, newRows(15)));
  }

  private String delete(String table) {
    return "DELETE FROM %s a WHERE %s AND id %% 3 <> %d"
        .formatted(table, sql.predicate("a"), sql.below(3));
  }

  private String update(String table) {
    return "UPDATE %s a SET %s WHERE %s".formatted(table, assignments("a"), sql.predicate("a"));
  }

  private String merge(String table) {
    nextId += 5;
    String source =
        sql.rows(IntStream.range(Math.max(0, nextId - 30), nextId).filter(id -> sql.below(3) > 0));
    List<String> clauses =
        List.of(
            "WHEN MATCHED AND %s THEN DELETE".formatted(sql.predicate("a", "b")),
            "WHEN MATCHED AND %s THEN UPDATE SET %s"
                .formatted(sql.predicate("a", "b"), sql.pick("*", assignments("a", "b"))),
            "WHEN NOT MATCHED AND %s THEN INSERT *".formatted(sql.predicate("b")),
            "WHEN NOT MATCHED THEN INSERT (id, s) VALUES (b.id, %s)"
                .formatted(sql.expression(Kind.TEXT, "b")),
            "WHEN NOT MATCHED BY SOURCE AND %s THEN %s"
                .formatted(
                    sql.predicate("a"), sql.pick("DELETE", "UPDATE SET " + assignments("a"))));
    int certain = sql.below(clauses.size());
    String chosen =
        IntStream.range(0, clauses.size())
            .filter(i -> i == certain || sql.below(3) > 0)
            .mapToObj(clauses::get)
            .collect(Collectors.joining(" "));
    return "MERGE INTO %s a USING (%s) b ON a.id = b.id %s".formatted(table, source, chosen);
  }

  private String assignments(String... tables) {
    return Stream.of(sql.kind(), sql.kind())
        .distinct()
        .map(kind -> kind.column + " = " + sql.expression(kind, tables))
        .collect(Collectors.joining(", "));
  }
}
