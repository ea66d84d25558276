package dev.tarn.sql.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.operations.maintenance.MaintenanceKinds;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each recommendation appears with its evidence, and its statement makes it go. */
class RecommendationsTest extends MaintenanceFixture {
  private List<String> found(String type, String column) {
    return storage("recommendations", column, "AND recommendation_type = '" + type + "'");
  }

  private void follow(String type, String evidence, String statementEnd) {
    assertThat(found(type, "evidence")).singleElement().asString().contains(evidence);
    String statement = found(type, "statement").get(0);
    assertThat(statement).endsWith(statementEnd);
    sql.run(statement);
    assertThat(found(type, "evidence")).isEmpty();
  }

  @Test
  void smallFilesAndOptimizationSwitchedOff() {
    sql.run(
        "CREATE TABLE `a``b;` (n INT)",
        "ALTER SCHEMA " + sql.session().schema() + " DISABLE PREDICTIVE OPTIMIZATION");
    insertEach("`a``b;`", 5);
    round(AMPLE, MaintenanceKinds.ALL);
    follow("SMALL_FILES", "Of its 5 files, 5 can be merged", ".`a``b;`");
    follow("OPTIMIZATION_DISABLED", "inherited from SCHEMA", "ENABLE PREDICTIVE OPTIMIZATION");
  }

  @Test
  void partitionsThatAreTooSmallOrUnused() {
    sql.run("CREATE TABLE t PARTITIONED BY (p) AS SELECT id % 12 AS p, id AS n FROM range(120)");
    assertThat(found("OVER_PARTITIONED", "statement"))
        .singleElement()
        .asString()
        .endsWith("CLUSTER BY (p)");
    assertThat(found("UNUSED_PARTITION_COLUMNS", "statement")).isEmpty();
    IntStream.range(0, 5).forEach(i -> sql.run("SELECT p FROM t WHERE n = " + (50 + i)));
    follow("UNUSED_PARTITION_COLUMNS", "None of its last 5 scans", "CLUSTER BY (n)");
    assertThat(found("OVER_PARTITIONED", "statement")).isEmpty();
  }

  @Test
  void historyThatNoOneReads() {
    IntStream.range(0, 5)
        .forEach(i -> sql.run("CREATE OR REPLACE TABLE t AS SELECT " + i + " AS n"));
    follow("UNUSED_HISTORY", "no recent scan has read one", "'interval 1 days')");

    sql.run("ALTER TABLE t DISABLE PREDICTIVE OPTIMIZATION");
    clock.advance(Duration.ofDays(2));
    follow("UNUSED_HISTORY", "is past its retention", "`t`");
  }

  @Test
  void historyThatIsReadStays() {
    IntStream.range(0, 5)
        .forEach(i -> sql.run("CREATE OR REPLACE TABLE t AS SELECT " + i + " AS n"));
    clock.advance(Duration.ofDays(6));
    sql.run("SELECT * FROM t VERSION AS OF 0");
    assertThat(found("UNUSED_HISTORY", "statement")).isEmpty();
  }

  @Test
  void manualJobsThatAreNoLongerNeeded() {
    sql.run(
        "CREATE TABLE t (n INT)",
        "CREATE MAINTENANCE JOB nightly ON TABLE t SCHEDULE CRON '0 3 * * *' OPTIMIZE VACUUM");
    follow("UNNEEDED_MANUAL_OPTIMIZE", "CRON '0 3 * * *'", "DROP MAINTENANCE JOB `nightly`");

    sql.run("OPTIMIZE t", "OPTIMIZE t", "OPTIMIZE t");
    assertThat(found("UNNEEDED_MANUAL_OPTIMIZE", "figures['manual_runs']")).containsExactly("3");
    clock.advance(Duration.ofDays(8));
    assertThat(found("UNNEEDED_MANUAL_OPTIMIZE", "evidence")).isEmpty();
  }

  @Test
  void betterKeysThanAPersonChose() {
    sql.run(
        "CREATE TABLE t CLUSTER BY (a) TBLPROPERTIES ('delta.targetFileSize' = '16kb') AS SELECT id AS a, id * 7919 % 30011 AS b FROM range(30000)",
        "OPTIMIZE t");
    IntStream.range(0, 8).forEach(i -> sql.run("SELECT a FROM t WHERE b = " + (1000 + i * 3000)));
    round(AMPLE, MaintenanceKinds.ALL);
    follow("BETTER_CLUSTERING_KEYS", "the keys (b) skip", "CLUSTER BY (b)");
  }
}
