package dev.tarn.sql.maintenance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Cancellation;
import dev.tarn.operations.maintenance.LoopSettings;
import dev.tarn.operations.maintenance.Maintenance;
import dev.tarn.operations.maintenance.MaintenanceKinds;
import dev.tarn.operations.maintenance.Occasion;
import dev.tarn.operations.maintenance.Outcome;
import dev.tarn.operations.maintenance.Proposal;
import dev.tarn.operations.maintenance.Scheduler;
import dev.tarn.operations.maintenance.Turns;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.policies.maintenance.Estimate;
import dev.tarn.policies.maintenance.Evaluation;
import dev.tarn.policies.maintenance.OperationType;
import dev.tarn.sql.engine.SessionContexts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BackgroundLoopTest extends MaintenanceFixture {
  /** Work of a known worth on each table, wanted until it has been done. */
  private static final class Chore implements Maintenance {
    final Map<String, Evaluation> wanted = new HashMap<>();
    final List<String> evaluated = new ArrayList<>();
    final List<String> done = new ArrayList<>();
    Runnable meanwhile = () -> {};
    Outcome outcome = Outcome.of(100);

    @Override
    public OperationType type() {
      return OperationType.PURGE;
    }

    @Override
    public boolean hasDeadlines() {
      return true;
    }

    @Override
    public Optional<Proposal> evaluate(
        OperationContext context, TableHandle table, Occasion occasion) {
      String name = table.catalogName().name();
      evaluated.add(name);
      return Optional.of(
          new Proposal(
              wanted.getOrDefault(name, Evaluation.skip("DONE", "Nothing is left.")),
              () -> {
                meanwhile.run();
                wanted.remove(name);
                done.add(name);
                return outcome;
              }));
    }
  }

  private Chore chore;

  @BeforeEach
  void newChore() {
    chore = new Chore();
  }

  private void want(String table, long benefit) {
    sql.run("CREATE TABLE IF NOT EXISTS " + table + " (n INT)");
    chore.wanted.put(table, Evaluation.run("WANTED", "It pays.", Estimate.of(100, benefit)));
  }

  private void owe(String table) {
    want(table, 0);
    chore.wanted.computeIfPresent(
        table, (name, evaluation) -> evaluation.withDeadline(clock.instant()));
  }

  private void round() {
    round(AMPLE, List.of(chore));
  }

  private List<String> decisions() {
    return storage(
        "predictive_optimization_evaluations", "table_name, decision, reason_code", "ORDER BY 1");
  }

  @Test
  void theMostValuableRunWithinTheBudgetAndDeadlinesOutrankIt() {
    want("a_poor", 200);
    want("b_best", 9000);
    want("c_good", 5000);
    owe("d_owed");
    LoopSettings tight = new LoopSettings(AMPLE.interval(), 300);
    round(tight, List.of(chore));
    assertThat(chore.done).containsExactly("d_owed", "b_best", "c_good");
    assertThat(decisions()).contains("a_poor|DEFER|BUDGET_EXHAUSTED");

    owe("e_owed");
    round(tight, List.of(chore));
    assertThat(chore.done).endsWith("e_owed").doesNotContain("a_poor");

    clock.advance(Duration.ofMinutes(61));
    round(tight, List.of(chore));
    assertThat(chore.done).endsWith("a_poor");
  }

  @Test
  void optOutsAndQuietWindowsHoldBackAllButWhatIsOwed() {
    want("off", 500);
    owe("off_owed");
    want("quiet", 500);
    owe("quiet_owed");
    want("free", 500);
    for (String suffix : List.of("", "_owed")) {
      sql.run(
          "ALTER TABLE off%s DISABLE PREDICTIVE OPTIMIZATION".formatted(suffix),
          "CREATE QUIET WINDOW always%s ON TABLE quiet%<s FROM '00:00' TO '00:00'"
              .formatted(suffix));
    }
    round();
    assertThat(chore.done).containsExactlyInAnyOrder("off_owed", "quiet_owed", "free");
    assertThat(decisions()).contains("off|SKIP|OPTIMIZATION_DISABLED", "quiet|DEFER|QUIET_WINDOW");

    sql.run("DROP QUIET WINDOW always", "ALTER TABLE off INHERIT PREDICTIVE OPTIMIZATION");
    round();
    assertThat(chore.done).contains("off", "quiet");
  }

  @Test
  void aTableThatIsBeingWrittenWaitsButNotForEver() {
    want("busy", 500);
    for (int minutes = 0; minutes <= 12; minutes += 4) {
      assertThat(chore.done).isEmpty();
      insertEach("busy", 1);
      scheduler.runRound(AMPLE, List.of(chore));
      assertThat(decisions())
          .containsExactly(minutes < 10 ? "busy|DEFER|TABLE_BEING_WRITTEN" : "busy|RUN|WANTED");
      clock.advance(Duration.ofMinutes(4));
    }
  }

  @Test
  void anIdleTableIsNotEvaluatedAgain() {
    sql.run(
        "CREATE TABLE idle (n INT)",
        "CREATE TABLE written (n INT)",
        "CREATE TABLE queried AS SELECT 1 AS n");
    round();
    chore.evaluated.clear();
    AtomicInteger contexts = new AtomicInteger();
    try (Scheduler restarted =
        new Scheduler(
            engine.lakehouse(),
            (lakehouse, cancellation) ->
                caller -> {
                  contexts.incrementAndGet();
                  return new SessionContexts(lakehouse, cancellation).begin(caller);
                })) {
      clock.advance(Duration.ofHours(5));
      restarted.runRound(AMPLE, List.of(chore));
    }
    assertThat(contexts).hasValue(0);

    sql.run("INSERT INTO written VALUES (1)", "SELECT * FROM queried");
    round();
    assertThat(chore.evaluated).containsExactly("queried", "written");
  }

  @Test
  void aFailureBacksOffAndKeepsNoneOfItsText() {
    want("t", 500);
    chore.meanwhile =
        () -> {
          throw GeneralError.IO_ERROR.with("a secret value");
        };
    for (int minutes : new int[] {0, 0, 0, 2, 0}) {
      clock.advance(Duration.ofMinutes(minutes));
      round();
    }
    assertThat(history("operation_status", ""))
        .containsExactly("FAILED: IO_ERROR", "FAILED: IO_ERROR", "FAILED: IO_ERROR");
    assertThat(sql.lines("DESCRIBE EXTENDED t").toString())
        .contains("3 failures in a row")
        .doesNotContain("secret");

    chore.meanwhile = () -> {};
    clock.advance(Duration.ofMinutes(8));
    round();
    assertThat(chore.done).containsExactly("t");
  }

  @Test
  void aTableThatAJobHoldsIsLeftForTheNextRound() {
    want("held", 500);
    want("other", 500);
    UUID held =
        Entries.object(
                engine.lakehouse().metastore(),
                Namespace.RELATION,
                sql.session().schema().child("held"))
            .id();
    List<String> meanwhile =
        Turns.take(
            engine.lakehouse(),
            held,
            new Cancellation(),
            () -> {
              round();
              return List.copyOf(chore.done);
            });
    assertThat(meanwhile).containsExactly("other");
    round();
    assertThat(chore.done).containsExactly("other", "held");
  }

  @Test
  void workThatACrashCutShortIsRecordedAndResumed() {
    want("t", 500);
    chore.meanwhile =
        () -> {
          throw new InternalError("Nothing is recorded after this.");
        };
    assertThatThrownBy(this::round).isInstanceOf(InternalError.class);
    assertThat(history("operation_status", "")).isEmpty();

    chore.meanwhile = () -> {};
    round();
    assertThat(history("operation_status", ""))
        .containsExactly("FAILED: INTERRUPTED", "SUCCESSFUL");
  }

  @Test
  void measuredOutcomesCorrectLaterEstimates() {
    chore.outcome = Outcome.of(400).withBenefit(500);
    for (int i = 0; i < 4; i++) {
      want("t", 300);
      insertEach("t", 1);
      round();
    }
    assertThat(
            history(
                "predicted_cost_bytes, measured_cost_bytes, predicted_benefit_bytes, measured_benefit_bytes",
                ""))
        .containsExactly(
            "100|400|300|500", "200|400|387|500", "283|400|440|500", "336|400|469|500");

    want("t", 150);
    insertEach("t", 1);
    round();
    assertThat(decisions()).containsExactly("t|SKIP|BENEFIT_BELOW_COST");
  }

  @Test
  void theLoopCompactsMeasuresAndLaterVacuums() {
    sql.run("CREATE TABLE t (n INT)");
    insertEach("t", 12);
    sql.run("SELECT sum(n * n) FROM t", "SELECT sum(n * n) FROM t");
    round(AMPLE, MaintenanceKinds.ALL);
    assertThat(files("t")).isEqualTo(1);
    String compaction = "AND operation_type = 'COMPACTION'";
    assertThat(
            history(
                "operation_metrics['number_of_compacted_files'], requested_by, queries_before, measured_query_ms_after",
                compaction))
        .containsExactly("12|NULL|2|NULL");

    assertThat(sql.lines("SELECT sum(n * n) FROM t")).containsExactly("506");
    String measured =
        "queries_after, measured_bytes_per_query_after < bytes_per_query_before, measured_benefit_bytes > 0,"
            + " predicted_query_ms_after <= query_ms_before, measured_query_ms_after >= 0";
    assertThat(history(measured, compaction)).containsExactly("1|true|true|true|true");
    assertThat(
            storage("file_size_history", "file_count, small_file_count", "ORDER BY snapshot_time"))
        .containsExactly("12|12", "1|1");

    clock.advance(Duration.ofDays(6));
    round(AMPLE, MaintenanceKinds.ALL);
    assertThat(sql.lines("SELECT count(n + 1) FROM t VERSION AS OF 12")).containsExactly("12");
    clock.advance(Duration.ofDays(2));
    round(AMPLE, MaintenanceKinds.ALL);
    assertThat(
            history(
                "operation_metrics['number_of_deleted_files']", "AND operation_type = 'VACUUM'"))
        .containsExactly("12");
    assertThat(history(measured, compaction)).containsExactly("1|true|true|true|true");
    assertThat(sql.lines("SELECT sum(n * n) FROM t")).containsExactly("506");
  }

  @Test
  void theLoopChoosesKeysAndQueriesThenReadWhatItPredicted() {
    sql.run(
        "CREATE TABLE t TBLPROPERTIES ('delta.targetFileSize' = '16kb') AS SELECT id AS a, id * 7919 % 30011 AS b FROM range(30000)");
    Runnable queries =
        () ->
            IntStream.range(0, 20)
                .forEach(i -> sql.run("SELECT a FROM t WHERE b = " + (500 + i * 1400)));
    queries.run();
    round(AMPLE, MaintenanceKinds.ALL);
    queries.run();
    String shares =
        "queries_after, measured_bytes_per_query_after < bytes_per_query_before / 4,"
            + " abs(measured_bytes_per_query_after - predicted_bytes_per_query_after) < bytes_per_query_before / 10";
    assertThat(history(shares, "AND operation_type = 'CLUSTERING'"))
        .containsExactly("20|true|true");
  }

  @Test
  void rowsExpireWithNoBudgetAndInAQuietWindow() {
    sql.run(
        "CREATE TABLE t (d DATE) DELETE ROWS 30 DAYS AFTER d",
        "INSERT INTO t VALUES (DATE '2001-01-01'), (DATE '2999-01-01')",
        "CREATE QUIET WINDOW hush ON TABLE t FROM '00:00' TO '00:00'");
    for (int day = 0; day < 2; day++) {
      round(new LoopSettings(AMPLE.interval(), 0), MaintenanceKinds.ALL);
      clock.advance(Duration.ofDays(1));
    }
    assertThat(sql.lines("SELECT d FROM t")).containsExactly("2999-01-01");
  }

  @Test
  void aScheduledJobRunsOnceForAllTheRunsThatItMissed() {
    sql.run(
        "CREATE TABLE t (n INT)",
        "CREATE MAINTENANCE JOB hourly ON TABLE t SCHEDULE EVERY 1 HOUR OPTIMIZE");
    insertEach("t", 2);
    scheduler.runDueJobs();
    assertThat(files("t")).isEqualTo(2);

    clock.advance(Duration.ofHours(5));
    scheduler.runDueJobs();
    scheduler.runDueJobs();
    assertThat(files("t")).isEqualTo(1);

    sql.run("ALTER MAINTENANCE JOB hourly PAUSE");
    clock.advance(Duration.ofHours(5));
    scheduler.runDueJobs();
    sql.run("ALTER MAINTENANCE JOB hourly RESUME");
    scheduler.runDueJobs();
    assertThat(storage("maintenance_job_runs", "operation_status, run_as, scheduled", ""))
        .containsExactly("SUCCESSFUL|admin|true");
  }
}
