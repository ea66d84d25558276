package dev.tarn.sql.definition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.catalogs.Bootstrap;
import dev.tarn.operations.catalogs.Browse;
import dev.tarn.operations.catalogs.Page;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.tables.CreateTable;
import dev.tarn.operations.tables.PurgeDropped;
import dev.tarn.operations.tables.TableSpec;
import dev.tarn.operations.tables.TableTarget;
import dev.tarn.sql.testing.TestEngine;
import dev.tarn.sql.testing.TestSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What happens to a managed table's folder, and to statements that meet. */
class TableLifeTest {
  private static final Duration PAST_RETENTION = Duration.ofDays(7).plusSeconds(1);

  private final AtomicReference<Instant> now =
      new AtomicReference<>(Instant.parse("2031-01-01T00:00:00Z"));
  private TestEngine engine;
  private TestSession session;
  private Path root;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    root = folder.toRealPath();
    InstantSource time = now::get;
    engine =
        new TestEngine(Files.createDirectory(root.resolve("data")), time.withZone(ZoneOffset.UTC));
    session = engine.session();
  }

  @AfterEach
  void stop() {
    engine.close();
  }

  @Test
  void eightClientsCreateOneNameAndOneSucceeds() throws Exception {
    for (String sql :
        List.of(
            "CREATE CATALOG c", "CREATE SCHEMA s", "CREATE TABLE t AS SELECT id FROM range(3)")) {
      assertThat(together(Collections.nCopies(8, sql)))
          .containsOnlyOnce("done")
          .filteredOn(outcome -> outcome.contains("ALREADY_EXISTS"))
          .hasSize(7);
    }
    assertThat(together(Collections.nCopies(8, "CREATE TABLE IF NOT EXISTS u (n INT)")))
        .containsOnly("done");
    assertThat(together(Collections.nCopies(4, "CREATE OR REPLACE TABLE v AS SELECT 1 AS n")))
        .containsOnly("done");
    assertThat(session.lines("SELECT count(*) FROM t, v")).containsExactly("3");
    assertThat(folders()).hasSize(3);
  }

  @Test
  void concurrentChangesOfOneTableAllTakeEffect() throws Exception {
    session.run("CREATE TABLE t AS SELECT 0 AS n");
    assertThat(
            together(
                IntStream.range(0, 4)
                    .mapToObj(i -> "ALTER TABLE t ADD COLUMN c" + i + " INT")
                    .toList()))
        .containsOnly("done");
    assertThat(session.lines("SHOW COLUMNS IN t")).hasSize(5);
    assertThat(
            together(
                Collections.nCopies(4, "CREATE OR REPLACE TABLE t AS SELECT n + 1 AS n FROM t")))
        .containsOnly("done");
    assertThat(session.lines("SELECT n FROM t")).containsExactly("4");
  }

  @Test
  void aFailedCreateLeavesNoFolderAndNoEntry() throws IOException {
    assertThatThrownBy(
            () -> session.run("CREATE TABLE t AS SELECT 1 div (id - 5000) AS n FROM range(6000)"))
        .hasMessageContaining("DIVIDE_BY_ZERO");
    assertThat(folders()).isEmpty();
    assertThat(engine.lakehouse().metastore().dropped()).isEmpty();
  }

  @Test
  void theFolderOfACreateThatNeverEndedIsPurged() throws IOException {
    TableSpec dies =
        TableSpec.of(StructType.of(new Field("n", Primitive.INT)))
            .withContent(
                (transaction, description) -> {
                  assertThat(transaction.location().resolve("part").toFile().mkdirs()).isTrue();
                  throw new AssertionError("as if the server had died");
                });
    try (OperationContext context = engine.lakehouse().begin("admin")) {
      TableTarget target = TableTarget.managed(session.session().schema().child("t"));
      assertThatThrownBy(() -> CreateTable.run(context, target, dies)).hasMessageContaining("died");
    }
    assertThat(session.lines("SHOW TABLES DROPPED")).isEmpty();
    assertThat(folders()).hasSize(1);
    purgeAfter(PAST_RETENTION);
    assertThat(folders()).isEmpty();
  }

  @Test
  void filesGoSevenDaysAfterTheDrop() throws IOException {
    session.run(
        "CREATE CATALOG c", "CREATE TABLE c.default.t AS SELECT 1 AS n", "DROP CATALOG c CASCADE");
    purgeAfter(Duration.ofDays(7));
    session.run("CREATE CATALOG c");
    Object id = session.value("SELECT tableId FROM (SHOW TABLES DROPPED IN c.default)");
    assertThat(folders()).containsExactly(id.toString());
    session.run("UNDROP TABLE WITH ID '" + id + "'");
    purgeAfter(PAST_RETENTION);
    assertThat(session.lines("SELECT n FROM c.default.t")).containsExactly("1");

    session.run("DROP CATALOG c CASCADE", "CREATE CATALOG c");
    now.set(now.get().plus(PAST_RETENTION));
    assertThatThrownBy(() -> session.run("UNDROP TABLE c.default.t"))
        .hasMessageContaining("7 days");
    purgeAfter(Duration.ZERO);
    assertThat(folders()).isEmpty();
    assertThat(engine.lakehouse().metastore().dropped()).isEmpty();
  }

  @Test
  void aDroppedTableStaysWhileItsShallowCloneNeedsIt() throws IOException {
    session.run(
        "CREATE TABLE t AS SELECT 1 AS n", "CREATE TABLE copy SHALLOW CLONE t", "DROP TABLE t");
    purgeAfter(PAST_RETENTION);
    assertThat(session.lines("SELECT n FROM copy")).containsExactly("1");
    session.run("DROP TABLE copy");
    purgeAfter(PAST_RETENTION);
    purgeAfter(Duration.ZERO);
    assertThat(folders()).isEmpty();
  }

  @Test
  void onlyAnAdoptedExternalTableLosesItsFiles() {
    Path open = root.resolve("open");
    session.run("CREATE EXTERNAL LOCATION open URL '" + open + "'");
    for (String table : List.of("adopted", "released", "external")) {
      session.run(
          "CREATE TABLE %s LOCATION '%s' AS SELECT 1 AS n".formatted(table, open.resolve(table)));
    }
    session.run(
        "ALTER TABLE adopted SET MANAGED",
        "ALTER TABLE released SET MANAGED",
        "ALTER TABLE released UNSET MANAGED",
        "DROP SCHEMA " + session.session().schema() + " CASCADE");
    assertThatThrownBy(
            () -> session.run("INSERT INTO delta.`" + open.resolve("adopted") + "` VALUES (2)"))
        .hasMessageContaining("UNDROP");
    purgeAfter(PAST_RETENTION);
    assertThat(open.toFile().list()).containsExactlyInAnyOrder("released", "external");
  }

  @Test
  void aDroppedMainStaysAwayAtTheNextStart() {
    session.run("DROP CATALOG main CASCADE");
    Bootstrap.run(engine.lakehouse());
    assertThat(session.lines("SHOW CATALOGS")).containsExactly("system");
  }

  @Test
  void onlyTheAdministratorHasAccess() {
    try (OperationContext context = engine.lakehouse().begin("guest")) {
      assertThatThrownBy(() -> Browse.catalogs(context, Page.ALL))
          .hasMessageContaining("INSUFFICIENT_PERMISSIONS");
    }
  }

  private void purgeAfter(Duration time) {
    now.set(now.get().plus(time));
    try (OperationContext context = engine.lakehouse().begin("admin")) {
      PurgeDropped.run(context);
    }
  }

  private List<String> folders() throws IOException {
    try (Stream<Path> folders = Files.list(Files.createDirectories(root.resolve("data/tables")))) {
      return folders.map(folder -> folder.getFileName().toString()).toList();
    }
  }

  /** Runs each statement in a session of its own, all at once, and gives "done" or the error. */
  private List<String> together(List<String> statements) throws Exception {
    CyclicBarrier start = new CyclicBarrier(statements.size());
    ExecutorService clients = Executors.newFixedThreadPool(statements.size());
    try {
      List<Future<String>> running = new ArrayList<>();
      for (String sql : statements) {
        TestSession client = engine.session(session.session().schema());
        running.add(clients.submit(() -> outcome(client, sql, start)));
      }
      List<String> outcomes = new ArrayList<>();
      for (Future<String> outcome : running) {
        outcomes.add(outcome.get());
      }
      return outcomes;
    } finally {
      clients.shutdown();
    }
  }

  private static String outcome(TestSession client, String sql, CyclicBarrier start)
      throws Exception {
    start.await();
    try {
      client.run(sql);
      return "done";
    } catch (TarnException failure) {
      return failure.getMessage();
    }
  }
}
