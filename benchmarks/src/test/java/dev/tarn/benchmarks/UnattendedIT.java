package dev.tarn.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The real loop in the real server, with no one running a statement of maintenance. */
class UnattendedIT {
  private static UnattendedServer server;

  @BeforeAll
  static void start() throws SQLException {
    server = new UnattendedServer(Map.of());
  }

  @AfterAll
  static void stop() throws SQLException {
    server.close();
  }

  @Test
  void aThousandOneRowInsertsEndAsOneFile() throws Exception {
    server.run("CREATE TABLE trickle (n INT)");
    for (int i = 1; i <= 1000; i++) {
      server.run("INSERT INTO trickle VALUES (" + i + ")");
    }
    server.await("SELECT 1 FROM (DESCRIBE DETAIL trickle) WHERE numFiles = 1");
    assertThat(server.rows("SELECT count(DISTINCT n), sum(n) FROM trickle"))
        .containsExactly("1000|500500");
  }

  @Test
  void tinyAndUnqueriedTablesAreSkippedWithTheReason() throws Exception {
    server.run(
        "CREATE TABLE tiny AS SELECT 1 AS n",
        "CREATE TABLE unqueried TBLPROPERTIES ('delta.targetFileSize' = '64kb') AS SELECT id, rand() AS x FROM range(300000)");
    String reason =
        "SELECT comment FROM (DESCRIBE EXTENDED %s) WHERE col_name = 'AUTO_CLUSTERING_COLUMN_SELECTION' AND data_type LIKE 'SKIP%%'";
    assertThat(server.await(reason.formatted("tiny"))).startsWith("TABLE_TOO_SMALL: ");
    assertThat(server.await(reason.formatted("unqueried"))).startsWith("TOO_FEW_QUERIES: ");
    assertThat(
            server.rows(
                "SELECT 1 FROM "
                    + UnattendedServer.HISTORY
                    + " WHERE table_name IN ('tiny', 'unqueried')"))
        .isEmpty();
  }

  @Test
  void whatWasPlannedGoesOnAfterAKill() throws Exception {
    server.run(
        "CREATE TABLE waiting (n INT)",
        "CREATE QUIET WINDOW always ON TABLE waiting FROM '00:00' TO '00:00'",
        "CREATE TABLE scheduled (n INT)",
        "CREATE MAINTENANCE JOB often ON TABLE scheduled SCHEDULE CRON '* * * * * ?' OPTIMIZE");
    for (int i = 0; i < 6; i++) {
      server.run("INSERT INTO waiting VALUES (" + i + ")");
    }
    String deferred =
        "SELECT 1 FROM (DESCRIBE EXTENDED waiting) WHERE comment LIKE 'QUIET_WINDOW%'";
    server.await(deferred);
    server.restart();
    assertThat(server.rows(deferred)).isNotEmpty();
    server.run(
        "DROP QUIET WINDOW always",
        "INSERT INTO scheduled VALUES (1)",
        "INSERT INTO scheduled VALUES (2)");
    server.await("SELECT 1 FROM (DESCRIBE DETAIL waiting) WHERE numFiles = 1");
    server.await("SELECT 1 FROM (DESCRIBE DETAIL scheduled) WHERE numFiles = 1");
    server.run("DROP MAINTENANCE JOB often");
    assertThat(server.rows("SELECT sum(n) FROM waiting")).containsExactly("15");
  }
}
