package dev.tarn.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.system.Jdbc;
import dev.tarn.system.TarnServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A server whose background loop is on, and makes a round twice a second. */
final class UnattendedServer implements AutoCloseable {
  static final String HISTORY = "system.storage.predictive_optimization_operations_history";

  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private final TarnServer server;
  private Connection connection;

  UnattendedServer(Map<String, String> more) throws SQLException {
    Map<String, String> environment = new HashMap<>(more);
    environment.put("TARN_MAINTENANCE_ENABLED", "true");
    environment.put("TARN_MAINTENANCE_INTERVAL", "500ms");
    server = TarnServer.start(TarnServer.newFolder(), environment);
    connection = server.connect();
  }

  void run(String... statements) throws SQLException {
    Jdbc.run(connection, statements);
  }

  List<String> rows(String sql) throws SQLException {
    return Jdbc.rows(connection, sql);
  }

  /** Waits until the query has a row, and gives its first. */
  String await(String sql) throws SQLException, InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    for (List<String> rows = rows(sql); ; rows = rows(sql)) {
      if (!rows.isEmpty()) {
        return rows.get(0);
      }
      assertThat(System.nanoTime()).as(() -> sql + "\n" + server.output()).isLessThan(deadline);
      Thread.sleep(100);
    }
  }

  /** Kills the server, and starts it again. */
  void restart() throws SQLException {
    connection.close();
    server.restart();
    connection = server.connect();
  }

  @Override
  public void close() throws SQLException {
    try (server) {
      connection.close();
    }
  }
}
