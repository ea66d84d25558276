package dev.tarn.system.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.system.Jdbc;
import dev.tarn.system.TarnServer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** On a server of its own, with small limits, which it may kill. */
class LostConnectionIT {
  private static final String LONG_RESULT = "SELECT id FROM range(1000000000000)";

  private static TarnServer server;

  @BeforeAll
  static void start() {
    server =
        TarnServer.start(
            TarnServer.newFolder(), Map.of("TARN_JDBC_MAX_RESULTS_PER_CONNECTION", "2"));
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void afterARestartOldConnectionsFailAndRunNothing() throws SQLException {
    try (Connection idle = server.connect();
        Connection asked = server.connect();
        Connection reading = server.connect()) {
      Jdbc.run(idle, "CREATE SCHEMA elsewhere", "USE elsewhere");
      ResultSet halfRead = reading.createStatement().executeQuery(LONG_RESULT);
      assertThat(idle.isValid(0)).isTrue();

      server.kill();
      InOwnSchema.fails("CONNECTION_LOST", "08006", () -> InOwnSchema.cells(halfRead));
      assertThat(reading.isValid(5)).isFalse();
      InOwnSchema.fails("CANNOT_CONNECT", "08001", server::connect);

      server.restart();
      assertThat(asked.isValid(0)).isFalse();
      InOwnSchema.fails(
          "CONNECTION_NOT_FOUND", "08003", () -> Jdbc.run(idle, "CREATE TABLE stray (n INT)"));
      assertThat(idle.isValid(0)).isFalse();
    }
    try (Connection fresh = server.connect()) {
      assertThat(InOwnSchema.cells(fresh.getMetaData().getTables("main", null, "stray", null)))
          .isEmpty();
    }
  }

  @Test
  void aResultPastTheLimitIsRefusedUntilOneIsClosed() throws SQLException {
    try (Connection connection = server.connect()) {
      ResultSet one = connection.createStatement().executeQuery(LONG_RESULT);
      ResultSet two = connection.createStatement().executeQuery(LONG_RESULT);
      InOwnSchema.fails("LIMIT_EXCEEDED", "54000", () -> Jdbc.run(connection, "SELECT 1"));
      one.close();
      assertThat(Jdbc.row(connection, "SELECT 1")).isEqualTo("1");
      assertThat(two.next()).isTrue();
    }
  }
}
