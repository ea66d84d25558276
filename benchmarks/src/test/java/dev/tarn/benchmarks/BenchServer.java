package dev.tarn.benchmarks;

import dev.tarn.system.Jdbc;
import dev.tarn.system.TarnServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A server of the benchmark's own, which holds the workload's rows in the table {@code source}. */
final class BenchServer implements AutoCloseable {
  /** With the heap and the JVM's own needs, the process then stays within 4 GiB. */
  static final String MEMORY = "2560M";

  private static final int TIMED_RUNS = 5;
  private static final int TIMED_SLOW_RUNS = 3;
  private static final Duration WARM_UP = Duration.ofSeconds(3);

  /** What the server's history says about a statement. */
  record Cost(long files, long bytes, long millis) {}

  private final Path folder = TarnServer.newFolder();
  private final TrackingWorkload workload;
  private TarnServer server;
  private Connection connection;

  /** The properties of {@code tracking}, while it is just as one load and OPTIMIZE left it. */
  private @Nullable String loadedWith;

  BenchServer(TrackingWorkload workload) throws SQLException {
    this.workload = workload;
    start(MEMORY);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> server.kill()));
    run("CREATE TABLE matches AS " + TrackingWorkload.MATCHES);
    run("CREATE TABLE source TBLPROPERTIES (" + workload.target(4) + ") AS " + workload.readings());
  }

  private void start(String memoryLimit) throws SQLException {
    // The tests' servers do without the optimising compiler; these options come last and win.
    String options = "-XX:TieredStopAtLevel=4 -Xmx640m";
    server =
        TarnServer.start(
            folder, Map.of("TARN_MEMORY_LIMIT", memoryLimit, "_JAVA_OPTIONS", options));
    connection = server.connect();
  }

  TrackingWorkload workload() {
    return workload;
  }

  Connection connect() throws SQLException {
    return server.connect();
  }

  List<String> rows(String sql) throws SQLException {
    return Jdbc.rows(connection, sql);
  }

  double number(String sql) throws SQLException {
    return Double.parseDouble(Jdbc.row(connection, sql));
  }

  String location() throws SQLException {
    return Jdbc.row(connection, "SELECT location FROM (DESCRIBE DETAIL tracking)");
  }

  Cost run(String sql) throws SQLException {
    if (sql.matches(
        "(?s)(INSERT INTO|DELETE FROM|DROP TABLE IF EXISTS|CREATE INDEX \\w+ ON) tracking\\b.*")) {
      loadedWith = null;
    }
    String mark = UUID.randomUUID().toString();
    try (Statement statement = connection.createStatement()) {
      if (statement.execute("/* " + mark + " */ " + sql)) {
        ResultSet rows = statement.getResultSet();
        while (rows.next()) {
          rows.getObject(1);
        }
      }
    }
    String history =
        "SELECT read_files, read_bytes, total_duration_ms FROM system.query.history WHERE statement_text LIKE '/* %s%%'";
    long[] cells =
        Stream.of(Jdbc.row(connection, history.formatted(mark)).split("\\|"))
            .mapToLong(Long::parseLong)
            .toArray();
    return new Cost(cells[0], cells[1], cells[2]);
  }

  /** The median of a few runs as the client sees them, after warming up. */
  double millis(String query) throws SQLException {
    long warm = System.nanoTime() + WARM_UP.toNanos();
    do {
      rows(query);
    } while (System.nanoTime() < warm);
    boolean slow = System.nanoTime() - warm > WARM_UP.toNanos();
    long[] times = new long[slow ? TIMED_SLOW_RUNS : TIMED_RUNS];
    for (int i = 0; i < times.length; i++) {
      long start = System.nanoTime();
      rows(query);
      times[i] = System.nanoTime() - start;
    }
    Arrays.sort(times);
    return times[times.length / 2] / 1e6;
  }

  /** Measures one thing. */
  interface Probe {
    double measure() throws SQLException;
  }

  double without(String optimization, Probe probe) throws SQLException {
    run("SET tarn.optimizer." + optimization + " = false");
    try {
      return probe.measure();
    } finally {
      run("RESET");
    }
  }

  /** Makes the table anew from a query, and gives what the write cost. */
  Cost create(String table, String layout, String properties, String rows) throws SQLException {
    run("DROP TABLE IF EXISTS " + table);
    return run(
        "CREATE TABLE %s %s TBLPROPERTIES (%s) AS %s".formatted(table, layout, properties, rows));
  }

  /** Loads {@code tracking} at once and optimizes it, and gives what OPTIMIZE cost. */
  Cost loadAndOptimize(String properties) throws SQLException {
    create("tracking", TrackingWorkload.KEYS, properties, "SELECT * FROM source");
    Cost cost = run("OPTIMIZE tracking");
    loadedWith = properties;
    return cost;
  }

  /** The same, unless an earlier case has left the table so. */
  void requireOptimized(String properties) throws SQLException {
    if (!properties.equals(loadedWith)) {
      loadAndOptimize(properties);
    }
  }

  double tableBytes() throws SQLException {
    return number("SELECT sizeInBytes FROM (DESCRIBE DETAIL tracking)");
  }

  /** The sum of a metric over the history of {@code tracking}. */
  double total(String metric) throws SQLException {
    return number(
        "SELECT coalesce(sum(CAST(operationMetrics['%s'] AS BIGINT)), 0) FROM (DESCRIBE HISTORY tracking)"
            .formatted(metric));
  }

  /** The percentage of the bytes that late_sprints reads, averaged over every 20th player. */
  double lateSprintsPercent() throws SQLException {
    double bytes = 0;
    int players = 0;
    for (int player = 17; player < 1100; player += 20, players++) {
      bytes += run(TrackingWorkload.LATE_SPRINTS.replace("0417", "%04d".formatted(player))).bytes();
    }
    return 100 * bytes / players / tableBytes();
  }

  void restart(String memoryLimit) throws SQLException {
    connection.close();
    server.kill();
    start(memoryLimit);
  }

  /** The most memory that the server's process has held since it started. It needs Linux. */
  double peakMebibytes() {
    try (Stream<String> lines =
        Files.lines(Path.of("/proc", Long.toString(server.pid()), "status"))) {
      String peak = lines.filter(line -> line.startsWith("VmHWM:")).findFirst().orElseThrow();
      return Long.parseLong(peak.replaceAll("\\D", "")) / 1024.0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws SQLException, IOException {
    connection.close();
    server.close();
    try (Stream<Path> paths = Files.walk(server.dataDirectory())) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
