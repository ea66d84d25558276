package dev.tarn.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** Short ways to run SQL in a test. */
public final class Jdbc {
  private Jdbc() {}

  public static void run(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  /** Each row as the text of its cells, joined by {@code |}. */
  public static List<String> rows(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(Objects.requireNonNullElse(result.getString(i), "NULL"));
        }
        rows.add(row.toString());
      }
      return rows;
    }
  }

  public static String row(Connection connection, String sql) throws SQLException {
    List<String> rows = rows(connection, sql);
    assertThat(rows).as(sql).hasSize(1);
    return rows.get(0);
  }
}
