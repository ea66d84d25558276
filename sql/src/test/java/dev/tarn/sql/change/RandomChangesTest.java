package dev.tarn.sql.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.sql.testing.TestEngine;
import dev.tarn.sql.testing.TestSession;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Seeded statements against a list in memory: the table and its change feed must both agree. */
class RandomChangesTest {
  private static final int STEPS = 14;
  private static final int KEYS = 60;
  @TempDir static Path folder;
  private static TestEngine engine;
  private final TestSession sql = engine.session();
  private final Map<Integer, Integer> model = new TreeMap<>();

  @BeforeAll
  static void start() {
    engine = new TestEngine(folder);
  }

  @AfterAll
  static void stop() {
    engine.close();
  }

  @ParameterizedTest
  @CsvSource({
    "1, true, true, CLUSTER BY (id)",
    "1, true, false, CLUSTER BY (id)",
    "2, false, true, ''",
    "3, true, true, PARTITIONED BY (v)"
  })
  void theTableAndItsFeedFollowTheModel(
      long seed, boolean vectors, boolean skipping, String layout) {
    sql.run(
        "SET tarn.optimizer.fileSkipping = " + skipping,
        "SET tarn.optimizer.metadataDeletes = " + skipping,
        "CREATE TABLE t (id INT, v INT) %s TBLPROPERTIES ('delta.enableChangeDataFeed' = 'true', 'delta.enableDeletionVectors' = '%s')"
            .formatted(layout, vectors));
    Random random = new Random(seed);
    for (int step = 0; step < STEPS; step++) {
      int low = random.nextInt(KEYS);
      String statement =
          next(step < 3 ? 0 : step % 6, low, low + 1 + random.nextInt(KEYS / 2), random.nextInt(3));
      sql.run(statement);
      assertThat(sql.lines("SELECT * FROM t ORDER BY id")).as(statement).isEqualTo(expected(""));
    }
    assertThat(
            sql.lines(
                """
                SELECT id, v, sum(CASE WHEN _change_type IN ('insert', 'update_postimage') THEN 1 ELSE -1 END) AS net
                FROM table_changes('t', 0) GROUP BY id, v HAVING net <> 0 ORDER BY id"""))
        .isEqualTo(expected("|1"));
  }

  private List<String> expected(String suffix) {
    return model.entrySet().stream()
        .map(row -> row.getKey() + "|" + Objects.toString(row.getValue(), "NULL") + suffix)
        .toList();
  }

  /** Changes the model, and gives the statement that does the same. */
  private String next(int kind, int low, int high, int value) {
    IntPredicate inside = id -> id >= low && id < high;
    String range = "id >= %d AND id < %d".formatted(low, high);
    String source = "SELECT id, %d AS v FROM range(%d, %d)".formatted(value, low, high);
    switch (kind) {
      case 0:
        IntStream.range(low, high)
            .filter(id -> !model.containsKey(id))
            .forEach(id -> model.put(id, value));
        return "INSERT INTO t " + source + " WHERE id NOT IN (SELECT id FROM t)";
      case 1:
        model
            .entrySet()
            .removeIf(
                row ->
                    inside.test(row.getKey()) && row.getValue() != null && row.getValue() != value);
        return "DELETE FROM t WHERE " + range + " AND v <> " + value;
      case 2:
        model.replaceAll((id, v) -> inside.test(id) && id % 3 == 0 ? null : v);
        return "UPDATE t SET v = NULL WHERE " + range + " AND id % 3 = 0";
      case 3:
        model.keySet().removeIf(id -> !inside.test(id) && id < 5);
        IntStream.range(low, high).forEach(id -> merge(id, value));
        return """
            MERGE INTO t USING (%s) s ON t.id = s.id WHEN MATCHED AND t.v = s.v THEN DELETE
            WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *
            WHEN NOT MATCHED BY SOURCE AND id < 5 THEN DELETE"""
            .formatted(source);
      case 4:
        model.keySet().removeIf(inside::test);
        IntStream.range(low, high).filter(id -> id % 2 == 0).forEach(id -> model.put(id, value));
        return "INSERT INTO t REPLACE WHERE " + range + " " + source + " WHERE id % 2 = 0";
      default:
        return "OPTIMIZE t";
    }
  }

  private void merge(int id, int value) {
    if (!model.remove(id, value)) {
      model.put(id, value);
    }
  }
}
