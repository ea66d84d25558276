package dev.tarn.sql.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.sql.testing.TestSession;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MaintenanceAccessTest extends MaintenanceFixture {
  private TestSession user(String name, String privilegeOnTable) {
    sql.run(
        "CREATE USER " + name,
        "GRANT USE CATALOG ON CATALOG main TO " + name,
        "GRANT USE SCHEMA ON SCHEMA " + sql.session().schema() + " TO " + name,
        "GRANT " + privilegeOnTable + " ON TABLE t TO " + name);
    TestSession session = engine.sessionAs(name);
    session.session().use(sql.session().schema());
    return session;
  }

  private static List<Object> rowsSeen(TestSession session) {
    return Stream.of(
            "predictive_optimization_operations_history",
            "predictive_optimization_evaluations",
            "recommendations",
            "file_size_history")
        .map(table -> session.value("SELECT count(*) > 0 FROM system.storage." + table))
        .toList();
  }

  @Test
  void figuresAreForThoseWhoMayReadEveryRow() {
    sql.run("CREATE TABLE t (n INT)", "CREATE TABLE hidden (n INT)");
    insertEach("t", 7);
    TestSession writer = user("writer", "MODIFY");
    TestSession reader = user("reader", "SELECT");
    assertThat(reader.lines("RUN PREDICTIVE OPTIMIZATION")).isEmpty();
    assertThat(writer.lines("RUN PREDICTIVE OPTIMIZATION").toString())
        .contains("SMALL_FILES")
        .doesNotContain("7 files", "hidden");

    assertThat(rowsSeen(writer)).containsOnly(false);
    assertThat(rowsSeen(reader)).containsOnly(true);
    assertThat(reader.lines("DESCRIBE EXTENDED t").toString()).contains("7 files");

    sql.run(
        "CREATE FUNCTION small(n INT) RETURNS BOOLEAN RETURN n < 2",
        "ALTER TABLE t SET ROW FILTER small ON (n)");
    assertThat(rowsSeen(reader)).containsOnly(false);
    for (String statement : List.of("DESCRIBE EXTENDED t", "DESCRIBE EXTENDED t AS JSON")) {
      assertThat(reader.lines(statement).toString())
          .contains("SMALL_FILES")
          .doesNotContain("7 files");
    }
  }

  @Test
  void aJobLosesWhatItsOwnerLoses() {
    sql.run("CREATE TABLE t (n INT)");
    insertEach("t", 2);
    user("keeper", "MANAGE, MODIFY, SELECT")
        .run("CREATE MAINTENANCE JOB kept ON TABLE t SCHEDULE EVERY 1 MINUTE OPTIMIZE");
    sql.run("REVOKE MANAGE, MODIFY ON TABLE t FROM keeper");
    clock.advance(Duration.ofMinutes(2));
    scheduler.runDueJobs();
    assertThat(storage("maintenance_job_runs", "run_as, operation_status", ""))
        .containsExactly("keeper|FAILED: INSUFFICIENT_PERMISSIONS");
    assertThat(files("t")).isEqualTo(2);
    assertThat(
            sql.lines(
                "SELECT action_name FROM system.access.audit WHERE user_name = 'keeper' AND outcome = 'DENIED'"))
        .containsExactly("modify");
  }

  @Test
  void aNamesakeGetsNeitherTheJobsNorTheRecordsOfADroppedUser() {
    sql.run("CREATE TABLE t (n INT)");
    insertEach("t", 2);
    user("twice", "MANAGE, MODIFY, SELECT")
        .run(
            "CREATE MAINTENANCE JOB left_behind ON TABLE t SCHEDULE EVERY 1 MINUTE OPTIMIZE",
            "SELECT * FROM t");
    clock.advance(Duration.ofMinutes(2));
    sql.run("DROP USER twice");
    TestSession namesake = user("twice", "MANAGE, MODIFY, SELECT");
    scheduler.runDueJobs();

    assertThat(storage("maintenance_job_runs", "run_as, operation_status", ""))
        .containsExactly("twice (dropped)|FAILED: INSUFFICIENT_PERMISSIONS");
    assertThat(
            namesake.lines("SELECT * FROM system.access.table_lineage WHERE created_by = 'twice'"))
        .isEmpty();
    assertThat(namesake.lines("SELECT * FROM system.storage.table_scans")).isEmpty();
  }
}
