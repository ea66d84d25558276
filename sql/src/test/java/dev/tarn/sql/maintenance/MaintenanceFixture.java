package dev.tarn.sql.maintenance;

import dev.tarn.operations.maintenance.LoopSettings;
import dev.tarn.operations.maintenance.Maintenance;
import dev.tarn.operations.maintenance.Scheduler;
import dev.tarn.sql.engine.SessionContexts;
import dev.tarn.sql.testing.ShiftedClock;
import dev.tarn.sql.testing.TestEngine;
import dev.tarn.sql.testing.TestSession;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** One engine for a class, with a clock that tests move, and a schema for each test. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class MaintenanceFixture {
  static final LoopSettings AMPLE = new LoopSettings(Duration.ofMinutes(1), Long.MAX_VALUE);

  final ShiftedClock clock = new ShiftedClock();
  TestEngine engine;
  Scheduler scheduler;
  TestSession sql;

  @BeforeAll
  void open(@TempDir Path folder) {
    engine = new TestEngine(folder, clock);
    scheduler = new Scheduler(engine.lakehouse(), SessionContexts::new);
  }

  @AfterAll
  void close() {
    scheduler.close();
    engine.close();
  }

  @BeforeEach
  void newSchema() {
    sql = engine.session();
    clock.advance(Duration.ofHours(2));
  }

  @AfterEach
  void dropSchema() {
    sql.run("DROP SCHEMA " + sql.session().schema() + " CASCADE");
  }

  /** A round, once the tables have been at rest for long enough. */
  void round(LoopSettings settings, List<Maintenance> kinds) {
    clock.advance(settings.interval().plusSeconds(1));
    scheduler.runRound(settings, kinds);
  }

  void insertEach(String table, int rows) {
    IntStream.range(0, rows)
        .forEach(i -> sql.run("INSERT INTO %s VALUES (%d)".formatted(table, i)));
  }

  long files(String table) {
    return (Long) sql.value("SELECT numFiles FROM (DESCRIBE DETAIL " + table + ")");
  }

  /** Columns of this test's rows in a table of system.storage. */
  List<String> storage(String table, String columns, String rest) {
    return sql.lines(
        "SELECT %s FROM system.storage.%s WHERE schema_name = current_schema() %s"
            .formatted(columns, table, rest));
  }

  List<String> history(String columns, String condition) {
    return storage(
        "predictive_optimization_operations_history", columns, condition + " ORDER BY start_time");
  }
}
