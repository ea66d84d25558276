package dev.tarn.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.system.Jdbc;
import dev.tarn.system.TarnServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark finds the same rows as Tarn in each kind of table that Tarn writes. */
class SparkReadsIT {
  private static final String SMALL_FILES = "'delta.targetFileSize' = '8kb'";
  private static final String ROWS =
      "SELECT id, CAST(id * 7919 % 101 AS INT) AS k, 's' || id % 3 AS s FROM range(3000)";
  private static Connection tarn;

  @BeforeAll
  static void connect() throws SQLException {
    tarn = TarnServer.shared().connect();
    Jdbc.run(tarn, "CREATE SCHEMA spark_reads", "USE spark_reads");
  }

  @AfterAll
  static void disconnect() throws SQLException {
    tarn.close();
  }

  private static String inSpark(String table) throws SQLException {
    return "delta.`" + Jdbc.row(tarn, "SELECT location FROM (DESCRIBE DETAIL " + table + ")") + "`";
  }

  /** Compares whole, and under each condition, so that Spark also skips files by our statistics. */
  private static void assertSparkAgrees(String table, String... conditions) throws SQLException {
    for (String condition : Stream.concat(Stream.of("true"), Stream.of(conditions)).toList()) {
      String query = "SELECT * FROM " + table + " WHERE " + condition;
      assertThat(Jdbc.rows(tarn, query)).as(query).isNotEmpty();
      new Comparison(tarn)
          .assertSameRows(query, "SELECT * FROM " + inSpark(table) + " WHERE " + condition);
    }
  }

  @Test
  void everyType() throws SQLException {
    Jdbc.run(
        tarn,
        """
        CREATE TABLE types (b BOOLEAN, t TINYINT, m SMALLINT, i INT, l BIGINT, f FLOAT, d DOUBLE,
          small DECIMAL(5,2), middle DECIMAL(18,0), wide DECIMAL(38,10), s STRING, v VARCHAR(5), bin BINARY,
          day DATE, ts TIMESTAMP, ntz TIMESTAMP_NTZ, a ARRAY<STRUCT<x: INT, y: ARRAY<STRING>>>,
          mp MAP<STRING, DECIMAL(20,1)>, st STRUCT<n: INT, deep: STRUCT<at: TIMESTAMP>>)""",
        """
        INSERT INTO types VALUES (true, -128, -32768, 2147483647, -9223372036854775808, 0.1, CAST('NaN' AS DOUBLE),
          -999.99, 999999999999999999, 1234567890123456789012345678.0123456789, repeat('k', 32) || '😀z', 'abcde', X'00FF41',
          DATE '0001-01-01', TIMESTAMP '2031-05-05 09:00:00.250700', TIMESTAMP_NTZ '1500-03-01 00:00:00.000001',
          array(named_struct('x', 1, 'y', array('a', NULL)), NULL), map('k', 1.5, 'n', NULL),
          named_struct('n', 7, 'deep', named_struct('at', TIMESTAMP '1969-12-31 23:59:59.999999')))""",
        "INSERT INTO types (d, s, day) VALUES (4, '', DATE '9999-12-31'), (NULL, NULL, NULL)");
    String[] edges = {
      "d > 50 AND f = CAST(0.1 AS FLOAT)",
      "ts > TIMESTAMP '2031-05-05 09:00:00.250300' AND s > repeat('k', 32) || '😀'",
      "wide > 1234567890123456789012345678.01 AND st.deep.at < TIMESTAMP '1970-01-01' AND year(ntz) = 1500",
      "day IS NULL"
    };
    assertSparkAgrees("types", edges);
    Jdbc.run(tarn, "OPTIMIZE types");
    assertSparkAgrees("types", edges);
  }

  @Test
  void clustered() throws SQLException {
    Jdbc.run(
        tarn,
        "CREATE TABLE clustered CLUSTER BY (k, id) TBLPROPERTIES (" + SMALL_FILES + ") AS " + ROWS,
        "OPTIMIZE clustered",
        "INSERT INTO clustered " + ROWS);
    assertSparkAgrees("clustered", "k = 7 AND id > 2000");
    assertThat(
            Spark.session()
                .sql("DESCRIBE DETAIL " + inSpark("clustered"))
                .select("clusteringColumns")
                .first()
                .getList(0))
        .containsExactly("k", "id");
  }

  @Test
  void partitionedAndThenClustered() throws SQLException {
    Jdbc.run(
        tarn,
        "CREATE TABLE parts (x INT, p STRING, day DATE, ts TIMESTAMP, n DECIMAL(5,2)) PARTITIONED BY (p, day, ts, n)",
        """
        INSERT INTO parts VALUES (1, 'x y/9:30%', DATE '2031-01-01', TIMESTAMP '2031-05-05 09:00:00.250700', 1.5),
          (2, NULL, NULL, NULL, NULL), (3, '', DATE '1500-01-01', TIMESTAMP '1969-01-01', -0.01)""",
        "INSERT INTO parts SELECT x + 3, p, day, ts, n FROM parts",
        "OPTIMIZE parts ZORDER BY (x)",
        "DELETE FROM parts WHERE x = 4");
    String[] conditions = {
      "p IS NULL", "p = 'x y/9:30%' AND ts > TIMESTAMP '2031-05-05 09:00:00.250300' AND n = 1.5"
    };
    assertSparkAgrees("parts", conditions);
    Jdbc.run(tarn, "ALTER TABLE parts REPLACE PARTITIONED BY WITH CLUSTER BY");
    assertSparkAgrees("parts", conditions);
  }

  @Test
  void deletionVectorsBeforeAndAfterTheirFilesAreRewritten() throws SQLException {
    Jdbc.run(
        tarn,
        "CREATE TABLE vectors TBLPROPERTIES (" + SMALL_FILES + ") AS " + ROWS,
        "DELETE FROM vectors WHERE id % 7 = 0",
        "UPDATE vectors SET s = 'changed' WHERE k = 3");
    assertThat(
            Jdbc.row(tarn, "SELECT CAST(tableFeatures AS STRING) FROM (DESCRIBE DETAIL vectors)"))
        .contains("deletionVectors");
    assertSparkAgrees("vectors", "k = 3");
    Jdbc.run(
        tarn,
        "OPTIMIZE vectors",
        "DELETE FROM vectors WHERE id = 1",
        "REORG TABLE vectors APPLY (PURGE)");
    assertSparkAgrees("vectors");
  }

  @ParameterizedTest
  @ValueSource(strings = {"name", "id"})
  void columnMapping(String mode) throws SQLException {
    String table = "mapped_by_" + mode;
    Jdbc.run(
        tarn,
        """
        CREATE TABLE %s (`a b` INT, gone INT, s STRUCT<x: INT, y: ARRAY<STRUCT<z: INT>>>, p STRING) PARTITIONED BY (p)
        TBLPROPERTIES ('delta.columnMapping.mode' = '%s')"""
            .formatted(table, mode),
        "INSERT INTO "
            + table
            + " VALUES (1, 2, named_struct('x', 3, 'y', array(named_struct('z', 4))), 'p')",
        "ALTER TABLE " + table + " RENAME COLUMN s.x TO renamed",
        "ALTER TABLE " + table + " DROP COLUMN gone",
        "ALTER TABLE " + table + " ADD COLUMN gone STRING",
        "INSERT INTO " + table + " (`a b`, gone) VALUES (5, 'new')");
    assertSparkAgrees(table, "s.renamed = 3 AND p = 'p'");
  }

  @Test
  void widened() throws SQLException {
    Jdbc.run(
        tarn,
        "CREATE TABLE widened (i INT, f FLOAT, n DECIMAL(5,2), day DATE) TBLPROPERTIES ('delta.enableTypeWidening' = 'true')",
        "INSERT INTO widened VALUES (1, 0.1, 1.25, DATE '2031-01-01')",
        "ALTER TABLE widened ALTER COLUMN i TYPE BIGINT",
        "ALTER TABLE widened ALTER COLUMN f TYPE DOUBLE",
        "ALTER TABLE widened ALTER COLUMN n TYPE DECIMAL(25,4)",
        "ALTER TABLE widened ALTER COLUMN day TYPE TIMESTAMP_NTZ",
        "INSERT INTO widened VALUES (5000000000, 0.1, 12345678901234567890.1234, TIMESTAMP_NTZ '2031-01-01 10:00:00')");
    assertSparkAgrees("widened", "i = 1");
  }

  @Test
  void generatedIdentityAndDefaultColumns() throws SQLException {
    Jdbc.run(
        tarn,
        """
        CREATE TABLE supplied (id BIGINT GENERATED ALWAYS AS IDENTITY (START WITH 10 INCREMENT BY 5), ts TIMESTAMP,
          day DATE GENERATED ALWAYS AS (CAST(ts AS DATE)), note STRING DEFAULT 'none')
        TBLPROPERTIES ('delta.feature.allowColumnDefaults' = 'supported')""",
        "ALTER TABLE supplied ADD CONSTRAINT recent CHECK (ts > TIMESTAMP '2000-01-01')",
        "INSERT INTO supplied (ts) VALUES (TIMESTAMP '2031-05-05 09:00:00'), (TIMESTAMP '2031-05-06 09:00:00')");
    assertSparkAgrees("supplied");
    Spark.run(
        "INSERT INTO " + inSpark("supplied") + " (ts) VALUES (TIMESTAMP '2031-05-07 09:00:00')");
    assertThat(
            Jdbc.row(
                tarn,
                "SELECT count(DISTINCT id), count(DISTINCT day), count_if(note = 'none') FROM supplied"))
        .isEqualTo("3|3|3");
  }

  @Test
  void clonesAndRestoredTables() throws SQLException {
    Jdbc.run(
        tarn,
        "CREATE TABLE origin CLUSTER BY (k) AS " + ROWS,
        "DELETE FROM origin WHERE k < 10",
        "CREATE TABLE shallow SHALLOW CLONE origin",
        "CREATE TABLE deep DEEP CLONE origin",
        "DELETE FROM shallow WHERE k = 50",
        "UPDATE origin SET s = NULL WHERE k = 20",
        "OPTIMIZE origin",
        "RESTORE TABLE origin TO VERSION AS OF 1");
    for (String table : List.of("shallow", "deep", "origin")) {
      assertSparkAgrees(table);
    }
  }

  @Test
  void aCheckpointWithoutTheCommitsBeforeIt() throws Exception {
    Jdbc.run(
        tarn,
        "CREATE TABLE checkpointed CLUSTER BY (k) TBLPROPERTIES ('delta.checkpointInterval' = '2') AS "
            + ROWS,
        "OPTIMIZE checkpointed",
        "DELETE FROM checkpointed WHERE k = 5");
    Path log =
        Path.of(
                Jdbc.row(tarn, "SELECT location FROM (DESCRIBE DETAIL checkpointed)")
                    .replaceFirst("^file:", ""))
            .resolve("_delta_log");
    // Checkpoints are written in the background.
    for (int id = 0; id < 200 && !Files.exists(log.resolve("_last_checkpoint")); id++) {
      Jdbc.run(tarn, "INSERT INTO checkpointed VALUES (-1, " + id + ", 'late')");
    }
    assertThat(log.resolve("_last_checkpoint")).exists();
    Files.delete(log.resolve("00000000000000000000.json"));
    assertSparkAgrees("checkpointed", "k = 6");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theChangeFeed(boolean vectors) throws SQLException {
    String table = "feed_" + vectors;
    Jdbc.run(
        tarn,
        """
        CREATE TABLE %s (id BIGINT, s STRING, p INT) PARTITIONED BY (p)
        TBLPROPERTIES ('delta.enableChangeDataFeed' = 'true', 'delta.enableDeletionVectors' = '%s')"""
            .formatted(table, vectors),
        "INSERT INTO " + table + " SELECT id, 'first', id % 3 FROM range(30)",
        "DELETE FROM " + table + " WHERE id % 5 = 0",
        "UPDATE " + table + " SET s = 'updated', p = 7 WHERE id < 4",
        "OPTIMIZE " + table,
        """
        MERGE INTO %s t USING (SELECT id FROM range(25, 35)) u ON t.id = u.id
        WHEN MATCHED AND u.id = 26 THEN DELETE WHEN MATCHED THEN UPDATE SET s = 'merged'
        WHEN NOT MATCHED THEN INSERT (id, s, p) VALUES (u.id, 'new', NULL)"""
            .formatted(table),
        "DELETE FROM " + table + " WHERE p = 1",
        "INSERT OVERWRITE " + table + " VALUES (99, 'last', 0)");
    String changes = "SELECT id, s, p, _change_type, _commit_version FROM table_changes('%s', 1)";
    assertThat(Jdbc.rows(tarn, changes.formatted(table))).hasSizeGreaterThan(60);
    new Comparison(tarn)
        .assertSameRows(changes.formatted(table), changes.formatted(inSpark(table)));
  }
}
