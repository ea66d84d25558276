package dev.tarn.sql.keys;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.sql.algebra.Template;
import dev.tarn.sql.testing.TestEngine;
import dev.tarn.sql.testing.TestSession;
import java.nio.file.Path;
import java.util.List;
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
}
