package dev.tarn.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.system.Jdbc;
import dev.tarn.system.TarnServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Spark and Tarn work on one external table. */
class SparkWritesAlongsideIT {
  private static final int BATCH = 1000;

  private final Path folder = TarnServer.newFolder();
  private final String table = Spark.table(folder.resolve("t"));
  private Connection tarn;

  @BeforeEach
  void connect() throws SQLException {
    tarn = TarnServer.shared().connect();
    Jdbc.run(
        tarn,
        "CREATE EXTERNAL LOCATION `%s` URL '%s'".formatted(folder.getFileName(), folder.toUri()));
  }

  @AfterEach
  void disconnect() throws SQLException {
    tarn.close();
  }

  private void create(String layout) throws SQLException {
    Spark.run(
        "CREATE TABLE %s (id BIGINT, k BIGINT, p STRING) USING DELTA %s TBLPROPERTIES ('delta.checkpointInterval' = '3')"
            .formatted(table, layout));
    // Open-source Delta does not know this property, and refuses to set it.
    Jdbc.run(tarn, "ALTER TABLE " + table + " SET TBLPROPERTIES ('delta.targetFileSize' = '8kb')");
  }

  private String insert(int batch) {
    return "INSERT INTO %s SELECT id, id * 7919 %% 1009, 'p' || id %% 2 FROM range(%d, %d)"
        .formatted(table, batch * BATCH, (batch + 1) * BATCH);
  }

  private void assertBothRead(int batches) throws SQLException {
    int rows = batches * BATCH;
    String check =
        "SELECT count(*), count(DISTINCT id), max(id), count_if(p = 'p' || id % 2) FROM " + table;
    assertThat(List.of(Jdbc.row(tarn, check), Spark.rows(check).get(0)))
        .containsOnly("%d|%d|%d|%d".formatted(rows, rows, rows - 1, rows));
  }

  private int count(String operation) throws SQLException {
    return Integer.parseInt(
        Jdbc.row(
            tarn,
            "SELECT count(*) FROM (DESCRIBE HISTORY %s) WHERE operation = '%s'"
                .formatted(table, operation)));
  }

  @Test
  void sparkAppendsWhileTarnOptimizesAndVacuums() throws Exception {
    int batches = 8;
    create("CLUSTER BY (k)");
    Spark.run(insert(0));

    // Only age tells an outside writer's uncommitted file from a leftover, so VACUUM keeps its
    // retention, and has one old leftover to find.
    Path leftover = Files.writeString(folder.resolve("t/leftover.parquet"), "");
    Files.setLastModifiedTime(leftover, FileTime.from(Instant.EPOCH));
    CompletableFuture<Void> appends =
        CompletableFuture.runAsync(
            () -> IntStream.range(1, batches).forEach(batch -> Spark.run(insert(batch))));
    do {
      Jdbc.run(tarn, "OPTIMIZE " + table, "VACUUM " + table);
      appends.copy().completeOnTimeout(null, 500, TimeUnit.MILLISECONDS).join();
    } while (!appends.isDone());
    appends.get();
    assertThat(count("OPTIMIZE")).isGreaterThan(1);
    assertThat(leftover).doesNotExist();
    assertBothRead(batches);

    Jdbc.run(
        tarn,
        "OPTIMIZE " + table,
        "SET spark.databricks.delta.retentionDurationCheck.enabled = false",
        "VACUUM " + table + " RETAIN 0 HOURS");
    assertBothRead(batches);
  }

  @Test
  void tarnTakesOverWhatSparkClusteredAndSparkThenLeavesItAlone() throws SQLException {
    create("CLUSTER BY (k, id)");
    Spark.run(insert(0), insert(1), insert(2), "OPTIMIZE " + table);
    String files = "SELECT DISTINCT _metadata.file_name FROM " + table;
    List<String> sparks = Jdbc.rows(tarn, files);
    Jdbc.run(tarn, "OPTIMIZE " + table);
    List<String> ours = Jdbc.rows(tarn, files);
    assertThat(ours).hasSizeGreaterThan(1).doesNotContainAnyElementsOf(sparks);
    Spark.run(insert(3), "OPTIMIZE " + table);
    assertThat(Jdbc.rows(tarn, files)).containsAll(ours);
    assertBothRead(4);
  }

  @Test
  void sparkReadsAndAppendsAfterItsPartitionsBecomeKeys() throws SQLException {
    create("PARTITIONED BY (p)");
    Spark.run(insert(0));
    Jdbc.run(
        tarn, insert(1), "ALTER TABLE " + table + " REPLACE PARTITIONED BY WITH CLUSTER BY (p, k)");
    assertBothRead(2);
    Spark.run(insert(2));
    Jdbc.run(tarn, "OPTIMIZE " + table);
    assertBothRead(3);
    new Comparison(tarn).assertSameRows("SELECT * FROM " + table + " WHERE p = 'p1' AND k < 10");
  }
}
