package dev.tarn.sql.keys;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.sql.algebra.Template;
import dev.tarn.sql.testing.TestEngine;
import dev.tarn.sql.testing.TestSession;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JoinStatisticsTest {
  private static final String QUERY =
      """
      SELECT s.id, c.id, o.id, r.id FROM suppliers s JOIN customers c ON s.nation = c.nation
      JOIN orders o ON o.customer = c.id AND o.supplier <= s.id JOIN regions r ON r.id = s.nation AND r.id + o.id > 2
      WHERE o.id % 50 = 0 AND s.id > 380""";

  @Test
  void aLargeDimensionPrunesOnceItsFilterIsKnownToKeepFewRows(@TempDir Path folder) {
    try (TestEngine engine = new TestEngine(folder)) {
      TestSession session = engine.session();
      session.run(
          "CREATE TABLE dim TBLPROPERTIES ('delta.parquet.compression.codec' = 'zstd') AS SELECT CAST(id DIV 100 AS INT) AS k, CAST(1999 - id DIV 100 AS INT) AS label FROM range(200000)",
          "CREATE TABLE fact AS SELECT CAST(id % 1000 AS INT) AS k, xxhash64(id) AS v FROM range(30000)",
          "INSERT INTO fact SELECT CAST(1000 + id % 1000 AS INT), xxhash64(id) FROM range(30000)");
      String query = "SELECT count(v) FROM fact JOIN dim USING (k) WHERE label = 3";
      assertThat(session.value(query)).isEqualTo(3000L);
      assertThat(session.lastWork().prunedFiles()).isZero();
      session.run("ANALYZE TABLE dim COMPUTE STATISTICS");
      assertThat(session.value(query)).isEqualTo(3000L);
      assertThat(session.lastWork().prunedFiles()).isEqualTo(1);
    }
  }

  @Test
  void aJoinThatMultipliesRowsIsPutOffOnceTheTablesAreCounted(@TempDir Path folder) {
    try (TestEngine engine = new TestEngine(folder)) {
      TestSession session = engine.session();
      session.run(
          "CREATE TABLE suppliers AS SELECT id, id % 3 AS nation FROM range(400)",
          "CREATE TABLE customers AS SELECT id, id % 3 AS nation FROM range(2000)",
          "CREATE TABLE orders AS SELECT id, id * 7 % 2000 AS customer, id % 400 AS supplier FROM range(500)",
          "CREATE TABLE regions AS SELECT id FROM range(3)");
      List<String> expected = session.lines(QUERY);
      assertThat(String.join("\n", session.lines("EXPLAIN " + QUERY)))
          .doesNotContain("about", Template.JOINED_FIRST);

      Stream.of("suppliers", "customers", "orders", "regions")
          .forEach(table -> session.run("ANALYZE TABLE " + table + " COMPUTE STATISTICS"));
      String plan = String.join("\n", session.lines("EXPLAIN " + QUERY));
      assertThat(plan).contains(Template.JOINED_FIRST, "(about ");
      assertThat(plan.lines().filter(line -> line.contains("Join inner")).findFirst().orElseThrow())
          .contains("nation = nation");
      assertThat(session.lines(QUERY)).isNotEmpty().containsExactlyInAnyOrderElementsOf(expected);

      session.run("SET tarn.optimizer.joinOrder = false");
      assertThat(String.join("\n", session.lines("EXPLAIN " + QUERY)))
          .doesNotContain(Template.JOINED_FIRST);
    }
  }

  @Test
  void noOrderOfJoinsChangesAnAnswer(@TempDir Path folder) {
    try (TestEngine engine = new TestEngine(folder)) {
      TestSession on = engine.session();
      TestSession off = engine.session(on.session().schema());
      off.run("SET tarn.optimizer.joinOrder = false");
      for (String table : List.of("a", "b", "c")) {
        on.run(
            "CREATE TABLE %1$s AS SELECT id, nullif(pmod(hash(id, '%1$s'), 4), 3) AS k, nullif(pmod(hash('%1$s', id), 70), 0) AS ref FROM range(60)"
                .formatted(table),
            "ANALYZE TABLE " + table + " COMPUTE STATISTICS FOR ALL COLUMNS");
      }
      String sums = "SELECT count(*), sum(CAST(hash(a.id, b.id, c.id) AS BIGINT)) FROM ";
      String three = "a JOIN b ON a.k = b.k JOIN c ON c.id = b.ref";
      for (String query :
          List.of(
              "SELECT * FROM " + three,
              "SELECT c._metadata.row_index, a.id FROM " + three,
              sums + three + " AND (a.id > c.ref OR c.k IS NULL) AND a.ref <=> a.id % 50 + b.k",
              sums + "a JOIN (b JOIN c ON c.id = b.ref + b.k) ON a.k = b.k",
              sums + "a, b, c WHERE a.k = b.k AND a.id + b.id = c.ref",
              sums + three + " JOIN a x ON x.id = c.ref AND x.k = a.k",
              sums + "a JOIN b ON a.k = b.k CROSS JOIN c",
              sums
                  + "a LEFT JOIN c ON c.id = a.ref JOIN b ON a.k = b.k JOIN b x ON x.id = coalesce(c.ref, 1)",
              sums + three + " RIGHT JOIN a x ON x.id = c.ref",
              "SELECT id FROM a x WHERE ref NOT IN (SELECT c.id FROM " + three + ")",
              "SELECT id, (SELECT count(*) FROM " + three + " WHERE c.ref + b.id > x.ref) FROM a x",
              "SELECT id FROM a x WHERE EXISTS (SELECT 1 FROM " + three + " WHERE c.ref = x.id)")) {
        assertThat(String.join("\n", on.lines("EXPLAIN " + query)))
            .as(query)
            .contains(Template.JOINED_FIRST);
        assertThat(on.lines(query).stream().sorted().toList())
            .as(query)
            .isNotEmpty()
            .isEqualTo(off.lines(query).stream().sorted().toList());
      }

      String chain =
          IntStream.range(0, 40)
              .mapToObj(n -> " JOIN a t%d ON t%2$d.id + t%2$d.k = t%1$d.id".formatted(n + 1, n))
              .collect(Collectors.joining());
      assertThat(String.join("\n", on.lines("EXPLAIN SELECT t0.id FROM a t0" + chain)))
          .as("each input is estimated once, not once more for each join above it")
          .contains("(about 60 rows)");
    }
  }
}
