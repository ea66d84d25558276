package dev.tarn.sql.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.sql.testing.TestEngine;
import dev.tarn.sql.testing.TestSession;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Real threads on one table. No statement may fail, and the result is that of some serial order.
 */
class ConcurrentChangesTest {
  private static final int ROUNDS = 3;
  @TempDir static Path folder;
  private static TestEngine engine;
  private final TestSession sql = engine.session();

  @BeforeAll
  static void start() {
    engine = new TestEngine(folder);
  }

  @AfterAll
  static void stop() {
    engine.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "TBLPROPERTIES ('delta.enableDeletionVectors' = 'false')"})
  void writersOfDifferentRowsAndOptimizeAllSucceed(String properties) throws Exception {
    sql.run(
        "CREATE TABLE t CLUSTER BY (id) " + properties + " AS SELECT id, 0 AS n FROM range(30)");
    together(
        round -> "DELETE FROM t WHERE id = " + round,
        round -> "UPDATE t SET n = n + 1 WHERE id = 10",
        round ->
            "MERGE INTO t USING (SELECT 20 AS id) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET n = n + 10",
        round -> "INSERT INTO t VALUES (%d, 100)".formatted(100 + round),
        round -> "OPTIMIZE t");
    assertThat(sql.lines("SELECT count(*), count(DISTINCT id), min(id), sum(n) FROM t"))
        .containsExactly("30|30|" + ROUNDS + "|" + 111 * ROUNDS);
  }

  @Test
  void writersOfOneRowLoseNoUpdateAndInsertItOnce() throws Exception {
    sql.run("CREATE TABLE t (id INT, n INT)");
    IntFunction<String> upsert =
        round ->
            "MERGE INTO t USING (SELECT 1 AS id, 1 AS n) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET n = t.n + 1 WHEN NOT MATCHED THEN INSERT *";
    together(upsert, upsert, upsert);
    assertThat(sql.lines("SELECT * FROM t")).containsExactly("1|" + 3 * ROUNDS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"count(*)", "coalesce(max(id) + 1, 0)"})
  void anInsertThatReadsItsTableSeesEveryEarlierOne(String next) throws Exception {
    sql.run("CREATE TABLE t (id BIGINT)");
    IntFunction<String> insert = round -> "INSERT INTO t SELECT " + next + " FROM t";
    together(insert, insert, insert);
    assertThat(sql.lines("SELECT count(DISTINCT id), max(id) + 1 FROM t"))
        .containsExactly(3 * ROUNDS + "|" + 3 * ROUNDS);
  }

  @Test
  void vacuumTakesNothingThatARunningWriteNeeds() throws Exception {
    sql.run("CREATE TABLE t AS SELECT id, 0 AS n FROM range(10)");
    together(
        round -> "UPDATE t SET n = n + 1 WHERE id < 5",
        round -> "INSERT INTO t VALUES (50, 0)",
        round -> "VACUUM t RETAIN 0 HOURS");
    assertThat(sql.lines("SELECT count(*), sum(n) FROM t"))
        .containsExactly(10 + ROUNDS + "|" + 5 * ROUNDS);
  }

  @SafeVarargs
  private void together(IntFunction<String>... writers)
      throws InterruptedException, ExecutionException {
    ExecutorService threads = Executors.newFixedThreadPool(writers.length);
    CyclicBarrier start = new CyclicBarrier(writers.length);
    List<Callable<Void>> tasks = new ArrayList<>();
    for (IntFunction<String> writer : writers) {
      TestSession own = engine.session(sql.session().schema());
      own.run("SET spark.databricks.delta.retentionDurationCheck.enabled = false");
      tasks.add(
          () -> {
            start.await();
            IntStream.range(0, ROUNDS).mapToObj(writer).forEach(own::run);
            return null;
          });
    }
    try {
      for (Future<Void> done : threads.invokeAll(tasks)) {
        done.get();
      }
    } finally {
      threads.shutdown();
    }
  }
}
