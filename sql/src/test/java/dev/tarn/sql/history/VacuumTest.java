package dev.tarn.sql.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Cancellation;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.history.Vacuum;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.tables.TableLookup;
import dev.tarn.operations.write.RowWriter;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.testing.ShiftedClock;
import dev.tarn.sql.testing.TestEngine;
import dev.tarn.sql.testing.TestSession;
import dev.tarn.storage.table.CommitDescription;
import dev.tarn.storage.table.DeltaTable;
import dev.tarn.storage.table.Snapshot;
import dev.tarn.storage.table.Transaction;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What VACUUM deletes and spares on the disk, as time passes and others work. */
class VacuumTest {
  private static final String NO_GUARD = "SET " + Vacuum.GUARD + " = false";
  private static final ShiftedClock CLOCK = new ShiftedClock();

  @TempDir static Path root;
  private static TestEngine engine;

  private TestSession sql;
  private Path folder;

  @BeforeAll
  static void start() throws IOException {
    engine = new TestEngine(root.resolve("data"), CLOCK);
    Path lake = Files.createDirectory(root.resolve("lake"));
    engine.session().run("CREATE EXTERNAL LOCATION lake URL '" + lake + "'");
  }

  @AfterAll
  static void stop() {
    engine.close();
  }

  @BeforeEach
  void createTable() {
    CLOCK.reset();
    sql = engine.session();
    sql.run("CREATE TABLE t (x INT) TBLPROPERTIES ('delta.enableChangeDataFeed' = 'true')");
    try (OperationContext context = engine.lakehouse().begin("admin")) {
      folder = handle(context).location();
    }
  }

  private TableHandle handle(OperationContext context) {
    return TableLookup.byName(context, sql.session().schema().child("t"), Privilege.MODIFY);
  }

  private static void passDays(int days) {
    CLOCK.advance(Duration.ofDays(days));
  }

  private static Path put(Path file) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, "left over");
  }

  private Vacuum.Report vacuumAll() {
    sql.run(
        "ALTER TABLE t SET TBLPROPERTIES ('delta.deletedFileRetentionDuration' = 'interval 0 hours')");
    try (OperationContext context = engine.lakehouse().begin("admin")) {
      return Vacuum.run(context, handle(context), Vacuum.Options.DEFAULT);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"FULL", "LITE"})
  void retainedVersionsStayReadableAndOlderFilesGo(String mode) {
    sql.run("INSERT INTO t VALUES (1)", "INSERT OVERWRITE t VALUES (2), (3)");
    passDays(5);
    sql.run("UPDATE t SET x = 4 WHERE x = 3", "TRUNCATE TABLE t");
    assertThat(sql.lines("VACUUM t " + mode + " DRY RUN")).isEmpty();
    passDays(3);

    List<String> doomed = sql.lines("VACUUM t " + mode + " DRY RUN");
    assertThat(doomed).hasSize(1).allMatch(path -> Files.exists(Path.of(URI.create(path))));
    sql.run("VACUUM t " + mode);

    assertThat(doomed).noneMatch(path -> Files.exists(Path.of(URI.create(path))));
    assertThat(sql.lines("SELECT x FROM t VERSION AS OF 2 ORDER BY x")).containsExactly("2", "3");
    assertThat(sql.lines("SELECT x FROM t VERSION AS OF 3 ORDER BY x")).containsExactly("2", "4");
    assertThat(sql.value("SELECT count(*) FROM table_changes('t', 3)")).isEqualTo(4L);
    assertThatThrownBy(() -> sql.run("SELECT * FROM t VERSION AS OF 1"))
        .hasMessageContaining("oldest version left is 2");
  }

  @Test
  void aLongerRetentionHoldsThoughCheckpointsHaveForgottenTheRemoval() {
    sql.run("INSERT INTO t VALUES (1)");
    passDays(20);
    sql.run("TRUNCATE TABLE t");
    passDays(8);
    engine.lakehouse().tables().open(folder).checkpoint();
    assertThat(sql.lines("VACUUM t RETAIN 240 HOURS DRY RUN")).isEmpty();
    assertThat(sql.lines("VACUUM t DRY RUN")).hasSize(1);
  }

  @Test
  void straysGoOnceOldButNothingHiddenLinkedOrOfAnotherTable() throws IOException {
    Path stray = put(folder.resolve("p=1/stray.parquet"));
    Path outside = put(root.resolve("elsewhere/file"));
    List<Path> spared =
        List.of(
            put(folder.resolve("_tarn/tree")),
            put(folder.resolve(".notes")),
            put(folder.resolve("inner/_delta_log/00000000000000000000.json")),
            put(folder.resolve("inner/data.parquet")),
            Files.createSymbolicLink(folder.resolve("link"), outside.getParent()),
            outside);
    sql.run("VACUUM t");
    passDays(8);
    sql.run("VACUUM t LITE");
    assertThat(stray).exists();

    sql.run("VACUUM t");
    assertThat(stray.getParent()).doesNotExist();
    assertThat(spared).allMatch(Files::exists);
  }

  @Test
  void anInsertThatHasWrittenButNotCommittedLosesNothing() {
    try (OperationContext context = engine.lakehouse().begin("admin")) {
      DeltaTable table = handle(context).table();
      try (Transaction insert = table.begin(table.latest())) {
        new RowWriter(context, insert)
            .append(ExecutorSql.values(insert.metadata().schema(), List.of(List.of(7))));
        passDays(8);
        assertThat(vacuumAll().files()).isEmpty();
        insert.commit(CommitDescription.of("WRITE", "admin"));
      }
    }
    assertThat(sql.lines("SELECT x FROM t")).containsExactly("7");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT x FROM t",
        "SELECT x FROM t VERSION AS OF 1",
        "SELECT x FROM table_changes('t', 2, 2)"
      })
  void aRunningQueryKeepsItsFilesUntilItEnds(String query) {
    sql.run("INSERT INTO t VALUES (1)", "UPDATE t SET x = 2");
    List<Path> goneMeanwhile;
    try (Result running = sql.session().prepare(query).execute(List.of(), new Cancellation())) {
      sql = engine.session(sql.session().schema());
      sql.run("TRUNCATE TABLE t");
      goneMeanwhile = vacuumAll().files();
      assertThat(running.rows().next()).isNotNull();
    }
    assertThat(vacuumAll().files()).isNotEmpty().hasSize(3 - goneMeanwhile.size());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theReportCountsOnlyFilesThatItReallyDeleted(boolean lite) throws IOException {
    sql.run("INSERT INTO t VALUES (1)", "INSERT INTO t VALUES (2)");
    Snapshot before = engine.lakehouse().tables().open(folder).latest();
    Path left = before.locate(before.files().get(1));
    sql.run("TRUNCATE TABLE t");
    Files.delete(before.locate(before.files().get(0)));
    passDays(8);
    try (OperationContext context = engine.lakehouse().begin("admin")) {
      assertThat(Vacuum.run(context, handle(context), new Vacuum.Options(null, lite, false)))
          .isEqualTo(new Vacuum.Report(List.of(left), before.files().get(1).size()));
    }
    assertThat(left).doesNotExist();
    assertThat(
            sql.lines(
                "SELECT operationMetrics['numDeletedFiles'] FROM (DESCRIBE HISTORY t LIMIT 1)"))
        .containsExactly("1");
  }

  @Test
  void anOutsideWritersYoungFilesAreSparedEvenWithNoRetention() throws IOException {
    Path external = root.resolve("lake/shared table");
    sql.run("CREATE TABLE e SHALLOW CLONE t LOCATION '" + external + "'", NO_GUARD);
    Path young = put(external.resolve("young.parquet"));
    Path old = put(external.resolve("old.parquet"));
    Files.setLastModifiedTime(old, FileTime.from(Instant.now().minus(Duration.ofHours(2))));
    sql.run("VACUUM '" + external + "' RETAIN 0 HOURS");
    assertThat(young).exists();
    assertThat(old).doesNotExist();
  }

  @Test
  void aVectorUnderAPathWithASpaceIsAppliedThroughAClone() {
    Path external = root.resolve("lake/with space");
    sql.run(
        "CREATE TABLE e (x INT) LOCATION '"
            + external
            + "' TBLPROPERTIES ('delta.enableDeletionVectors' = 'true')",
        "INSERT INTO e VALUES (1), (2)",
        "DELETE FROM e WHERE x = 1",
        "CREATE TABLE c SHALLOW CLONE e",
        "TRUNCATE TABLE e");
    passDays(8);
    sql.run("VACUUM e");
    assertThat(sql.lines("SELECT x FROM c")).containsExactly("2");
  }

  @Test
  void noTableOrCloneLiesAtAboveOrInsideAnother() {
    Path taken = root.resolve("lake/outer/taken");
    sql.run("CREATE TABLE e (x INT) LOCATION '" + taken + "'");
    for (Path place : List.of(taken, taken.getParent(), taken.resolve("inner"))) {
      for (String definition : List.of("(x INT)", "CLONE t")) {
        assertThatThrownBy(
                () -> sql.run("CREATE TABLE n " + definition + " LOCATION '" + place + "'"))
            .hasMessageContaining("LOCATION_OVERLAP");
      }
    }
  }

  @Test
  void writersReadersOptimizeAndVacuumWithNoRetentionRunSideBySide() throws Exception {
    sql.run(
        "CREATE TABLE busy (id BIGINT GENERATED ALWAYS AS IDENTITY, x INT)",
        "INSERT INTO busy (x) SELECT 0 FROM range(10)");
    List<Callable<Object>> work = new ArrayList<>();
    for (String statement :
        List.of(
            "INSERT INTO busy (x) VALUES (0)",
            "INSERT INTO busy (x) VALUES (0)",
            "UPDATE busy SET x = x + 1 WHERE id = 1",
            "UPDATE busy SET x = x + 1 WHERE id <= 2",
            "OPTIMIZE busy",
            "SELECT sum(x * id) FROM busy",
            "VACUUM busy RETAIN 0 HOURS")) {
      TestSession own = engine.session(sql.session().schema());
      own.run(NO_GUARD);
      work.add(
          Executors.callable(
              () -> own.run(Collections.nCopies(5, statement).toArray(String[]::new))));
    }
    ExecutorService threads = Executors.newCachedThreadPool();
    for (Future<Object> done : threads.invokeAll(work)) {
      done.get();
    }
    threads.shutdown();
    assertThat(sql.lines("SELECT count(*), count(DISTINCT id), sum(x) FROM busy"))
        .containsExactly("20|20|15");
  }

  @Test
  void vacuumAlsoDropsTheExpiredLog() {
    sql.run("INSERT INTO t VALUES (1)", "INSERT INTO t VALUES (2)");
    engine.lakehouse().tables().open(folder).checkpoint();
    passDays(31);
    sql.run("VACUUM t");
    assertThat(sql.value("SELECT min(version) FROM (DESCRIBE HISTORY t)")).isEqualTo(2L);
    assertThatThrownBy(() -> sql.run("SELECT * FROM table_changes('t', 1)"))
        .hasMessageContaining("oldest version left is 2");
  }
}
