package dev.tarn.system.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.system.Jdbc;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Avatica's own driver, which knows nothing of Tarn. */
class StockAvaticaIT extends InOwnSchema {
  private Connection stock(String serialization, String token) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:avatica:remote:url=http://127.0.0.1:%d/jdbc;serialization=%s;authentication=BEARER;bearer_token=%s"
            .formatted(server.port(), serialization, token));
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "protobuf"})
  void writesReadsAndLists(String serialization) throws SQLException {
    try (Connection stock = stock(serialization, server.token())) {
      stock.setSchema(schema);
      Jdbc.run(
          stock,
          "CREATE TABLE t (n INT, s STRING, d DECIMAL(30,9), day DATE, at TIMESTAMP, b BINARY, f FLOAT, ok BOOLEAN)");
      BigDecimal exact = new BigDecimal("123456789012345678901.123456789");
      Timestamp time = Timestamp.valueOf("2026-01-02 03:04:05.678");
      try (PreparedStatement insert =
          stock.prepareStatement("INSERT INTO t VALUES (?, ?, ?, ?, ?, ?, ?, ?)")) {
        List<Object> values =
            List.of(
                1, "é", exact, Date.valueOf("2026-01-02"), time, new byte[] {1, -1}, 0.5f, true);
        for (int i = 0; i < values.size(); i++) {
          insert.setObject(i + 1, values.get(i));
        }
        assertThat(insert.executeUpdate()).isEqualTo(1);
        insert.setInt(1, 2);
        insert.setNull(2, Types.VARCHAR);
        insert.addBatch();
        insert.addBatch();
        assertThat(insert.executeBatch()).containsExactly(1, 1);

        ResultSet result =
            stock.createStatement().executeQuery("SELECT *, array(day, NULL) FROM t ORDER BY n");
        assertThat(result.next()).isTrue();
        for (int i = 0; i < values.size(); i++) {
          assertThat(result.getObject(i + 1)).isEqualTo(values.get(i));
        }
        assertThat(result.getString(9)).isEqualTo("[\"2026-01-02\",null]");
        assertThat(result.next()).isTrue();
        assertThat(result.getString(2)).isNull();
      }
      assertThat(Jdbc.rows(stock, "SELECT id FROM range(10250) ORDER BY id"))
          .hasSize(10250)
          .endsWith("10249");
      assertThat(cells(stock.getMetaData().getTables(null, schema, null, null), "TABLE_NAME"))
          .containsExactly("t");
      assertThat(
              cells(
                  stock.getMetaData().getColumns(null, schema, "t", "d"),
                  "TYPE_NAME",
                  "DECIMAL_DIGITS"))
          .containsExactly("DECIMAL|9");

      assertThatThrownBy(() -> Jdbc.run(stock, "SELECT * FROM nowhere"))
          .hasMessageContaining("[TABLE_OR_VIEW_NOT_FOUND]")
          .isInstanceOfSatisfying(
              SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("42P01"));
      assertThatThrownBy(stock::rollback).hasMessageContaining("[ROLLBACK_NOT_SUPPORTED]");

      Jdbc.run(stock, "USE default");
      stock.setAutoCommit(false);
      assertThat(stock.getSchema()).isEqualTo("default");
    }
  }

  @Test
  void needsTheToken() {
    assertThatThrownBy(() -> stock("json", "wrong")).hasMessageContaining("401");
  }

  @Test
  void aBodyThatIsNoRequestIsRefused() {
    assertThat(server.rest().post("/jdbc", "{\"request\":").body()).contains("[MALFORMED_REQUEST]");
    assertThat(server.rest().post("/jdbc", "junk").body()).contains("[MALFORMED_REQUEST]");
    assertThat(server.rest().post("/jdbc/v1/open", "junk").body()).contains("MALFORMED_REQUEST");
    assertThat(server.rest().post("/jdbc/v1/open", "").body()).contains("MALFORMED_REQUEST");
  }
}
