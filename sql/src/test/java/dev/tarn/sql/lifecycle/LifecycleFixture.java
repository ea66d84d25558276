package dev.tarn.sql.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.maintenance.LoopSettings;
import dev.tarn.operations.maintenance.MaintenanceKinds;
import dev.tarn.operations.maintenance.Scheduler;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.tables.TableLookup;
import dev.tarn.sql.engine.SessionContexts;
import dev.tarn.sql.testing.TestEngine;
import dev.tarn.sql.testing.TestSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** One engine for a class, a clock that stands still until a test moves it, and a schema each. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class LifecycleFixture {
  static final String SHORT =
      "FOR TABLES WHEN has_tag_value('retention', 'short') MATCH COLUMNS has_tag('event_time') AS happened";

  volatile Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS).plus(Duration.ofDays(1));
  Path root;
  TestEngine engine;
  TestSession sql;

  private Scheduler scheduler;

  @BeforeAll
  void open(@TempDir Path folder) throws IOException {
    root = folder;
    engine =
        new TestEngine(
            folder.resolve("data"), ((InstantSource) () -> now).withZone(ZoneId.of("Asia/Tokyo")));
    scheduler = new Scheduler(engine.lakehouse(), SessionContexts::new);
    engine
        .session()
        .run(
            "CREATE GOVERNED TAG retention VALUES ('short', 'long')",
            "CREATE GOVERNED TAG event_time",
            "CREATE GOVERNED TAG litigation",
            "CREATE EXTERNAL LOCATION lake URL '"
                + Files.createDirectory(folder.resolve("lake"))
                + "'");
  }

  @AfterAll
  void close() {
    scheduler.close();
    engine.close();
  }

  @BeforeEach
  void newSchema() {
    sql = engine.session();
  }

  String schema() {
    return sql.session().schema().toString();
  }

  void pass(Duration time) {
    now = now.plus(time);
  }

  String ago(Duration time) {
    return "TIMESTAMP '" + now.minus(time) + "'";
  }

  String daysAgo(int days) {
    return ago(Duration.ofDays(days));
  }

  /** A table whose rows are 1, 50 and 100 days old, with those as ids. */
  void events(String table, String clauses) {
    sql.run(
        "CREATE TABLE %s (id INT, at TIMESTAMP) %s".formatted(table, clauses),
        "INSERT INTO %s VALUES (1, %s), (50, %s), (100, %s)"
            .formatted(table, daysAgo(1), daysAgo(50), daysAgo(100)));
  }

  void tag(String table) {
    sql.run(
        "ALTER TABLE %s SET TAGS ('retention' = 'short')".formatted(table),
        "ALTER TABLE %s ALTER COLUMN at SET TAGS ('event_time')".formatted(table));
  }

  void policy(String name, String body) {
    sql.run(
        "CREATE OR REPLACE POLICY %s ON SCHEMA %s %s AFTER happened %s"
            .formatted(name, schema(), body, SHORT));
  }

  void hold(String table) {
    sql.run(
        "ALTER TABLE %s SET TAGS ('litigation')".formatted(table),
        "CREATE OR REPLACE POLICY hold ON SCHEMA %s HOLD ROWS FOR TABLES WHEN has_tag('litigation')"
            .formatted(schema()));
  }

  void release() {
    sql.run("DROP POLICY hold ON SCHEMA " + schema());
  }

  /** Each decision of a pass over this test's schema. None may be a failure. */
  List<String> run() {
    List<String> decisions =
        sql.table("RUN PREDICTIVE OPTIMIZATION FOR SCHEMA " + schema())
            .lines(List.of("operation_type", "decision", "reason"));
    assertThat(decisions).noneMatch(decision -> decision.contains("|FAILED|"));
    return decisions;
  }

  void backgroundRound() {
    scheduler.runRound(new LoopSettings(Duration.ofMinutes(1), 0), MaintenanceKinds.ALL);
  }

  List<String> ids(String table) {
    return sql.lines("SELECT id FROM " + table + " ORDER BY id");
  }

  String view(String table, String columns) {
    return sql.lines(
            "SELECT %s FROM system.storage.lifecycle WHERE schema_name = current_schema() AND table_name = '%s'"
                .formatted(columns, table))
        .get(0);
  }

  long version(String table) {
    return (Long) sql.value("SELECT max(version) FROM (DESCRIBE HISTORY " + table + ")");
  }

  TableHandle handle(String table) {
    try (OperationContext context = engine.lakehouse().begin("admin")) {
      return TableLookup.byName(context, sql.session().schema().child(table), Privilege.BROWSE);
    }
  }
}
