package dev.tarn.sql.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.model.types.TypedValue;
import dev.tarn.sql.testing.TestEngine;
import dev.tarn.sql.testing.TestSession;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Statements open only the files that may match. Each table starts as 1-3, 11-13, 21-23, 31-33. */
class ChangePruningTest {
  @TempDir static Path folder;
  private static TestEngine engine;
  private static TestSession sql;

  @BeforeAll
  static void start() {
    engine = new TestEngine(folder);
    sql = engine.session();
    sql.run("CREATE TABLE t (id INT, v INT)");
    for (int tens = 0; tens < 40; tens += 10) {
      sql.run("INSERT INTO t SELECT id + %d, 0 FROM range(1, 4)".formatted(tens));
    }
  }

  @AfterAll
  static void stop() {
    engine.close();
  }

  @AfterEach
  void restore() {
    sql.run("RESTORE t TO VERSION AS OF 4");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      DELETE FROM t                                                   | 12 | 0 | 0
      DELETE FROM t WHERE id < 20                                     | 6  | 0 | 2
      DELETE FROM t WHERE id < 22                                     | 7  | 1 | 1
      DELETE FROM t WHERE id IN (SELECT id * 30 + 2 FROM range(2))    | 2  | 2 | 2
      UPDATE t SET v = 1 WHERE id = 12 AND id % 2 = 0                 | 1  | 1 | 3
      INSERT INTO t REPLACE WHERE id > 30 VALUES (40, 1)              | 1  | 0 | 3
      MERGE INTO t USING (VALUES (2), (32)) s(k) ON id = k WHEN MATCHED THEN DELETE | 2 | 2 | 2
      MERGE INTO t USING range(22, 900) s ON s.id = t.id WHEN MATCHED THEN DELETE   | 5 | 2 | 2
      MERGE INTO t USING range(1) s ON t.id > 30 WHEN MATCHED THEN DELETE           | 3 | 1 | 3
      MERGE INTO t USING range(2) s ON s.id = t.id WHEN NOT MATCHED BY SOURCE AND id > 32 THEN DELETE | 1 | 2 | 2
      """)
  void opensOnlyFilesThatMayMatch(String statement, long affected, long read, long pruned) {
    assertThat(sql.value(statement)).isEqualTo(affected);
    assertThat(List.of(sql.lastWork().readFiles(), sql.lastWork().prunedFiles()))
        .containsExactly(read, pruned);
  }

  @Test
  void boundParametersPrune() {
    assertThat(sql.value("UPDATE t SET v = ? WHERE id = ?", TypedValue.of(5), TypedValue.of(21)))
        .isEqualTo(1L);
    assertThat(sql.lastWork().readFiles()).isOne();
    assertThat(sql.lines("SELECT id FROM t WHERE v = 5")).containsExactly("21");
  }

  @Test
  void explainTellsTheSameAndChangesNothing() {
    assertThat((String) sql.value("EXPLAIN DELETE FROM t WHERE id < 22"))
        .contains("read 1 of 4 files", "skipped 1 files", "Metadata-only delete: 2 files");
    assertThat((String) sql.value("EXPLAIN UPDATE t SET v = 1 WHERE id < 22"))
        .contains("read 3 of 4 files");
    assertThat((String) sql.value("EXPLAIN INSERT INTO t SELECT * FROM t WHERE id = 1"))
        .contains("Insert into", "read 1 of 4 files");
    assertThat(
            (String)
                sql.value(
                    "EXPLAIN MERGE INTO t USING range(3) s ON s.id = t.id AND t.id > 20 WHEN MATCHED THEN DELETE"))
        .contains("read 2 of 4 files");
    assertThat(sql.lines("SELECT count(*), sum(v) FROM t")).containsExactly("12|0");
  }
}
