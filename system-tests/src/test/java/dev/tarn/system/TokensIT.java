package dev.tarn.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Another user than the administrator, through the driver. */
class TokensIT {
  private final TarnServer server = TarnServer.shared();

  @Test
  void aRevokeReachesAnOpenConnectionAndItsPreparedStatement() throws SQLException {
    try (Connection admin = server.connect()) {
      Jdbc.run(
          admin,
          "CREATE CATALOG revoked",
          "CREATE TABLE revoked.default.t AS SELECT 7 AS n",
          "CREATE USER revokee",
          "GRANT USE CATALOG, USE SCHEMA, SELECT ON CATALOG revoked TO revokee");
      String token = Jdbc.row(admin, "CREATE TOKEN FOR revokee").split("\\|", -1)[0];
      // The name that a client gives counts for nothing.
      try (Connection user =
              DriverManager.getConnection(server.url() + "/revoked", "admin", token);
          PreparedStatement query = user.prepareStatement("SELECT n FROM t WHERE n > ?")) {
        assertThat(user.getMetaData().getUserName()).isEqualTo("revokee");
        query.setInt(1, 0);
        assertThat(column(query.executeQuery(), "n")).containsExactly("7");
        Jdbc.run(admin, "REVOKE SELECT ON CATALOG revoked FROM revokee");
        assertThatThrownBy(query::executeQuery).hasFieldOrPropertyWithValue("SQLState", "42501");
        Jdbc.run(admin, "REVOKE TOKENS FOR revokee");
        assertThatThrownBy(() -> Jdbc.run(user, "SELECT 1"))
            .hasFieldOrPropertyWithValue("SQLState", "28000");
      }
      new Rest(server.port(), token).get(Rest.UC + "/catalogs").failed(401, "UNAUTHENTICATED");
      assertThat(server.output()).doesNotContain(token);
    }
  }

  @Test
  void metadataShowsOnlyWhatTheUserMaySee() throws SQLException {
    try (Connection admin = server.connect()) {
      Jdbc.run(
          admin,
          "CREATE CATALOG partly",
          "CREATE SCHEMA partly.open",
          "USE partly.open",
          "CREATE TABLE parent (secret INT NOT NULL PRIMARY KEY)",
          "CREATE TABLE child (n INT REFERENCES parent)",
          "CREATE FUNCTION hidden() RETURN 1",
          "CREATE USER onlooker",
          "GRANT USE CATALOG ON CATALOG partly TO onlooker",
          "GRANT USE SCHEMA ON SCHEMA open TO onlooker",
          "GRANT SELECT ON child TO onlooker");
      String token = Jdbc.row(admin, "CREATE TOKEN FOR onlooker").split("\\|", -1)[0];
      try (Connection user = DriverManager.getConnection(server.url(), "onlooker", token)) {
        DatabaseMetaData shown = user.getMetaData();
        assertThat(column(shown.getCatalogs(), "TABLE_CAT"))
            .contains("partly")
            .doesNotContain("main");
        assertThat(column(shown.getSchemas("partly", null), "TABLE_SCHEM"))
            .contains("open")
            .doesNotContain("default");
        assertThat(column(shown.getTables("partly", "open", "%", null), "TABLE_NAME"))
            .containsExactly("child");
        assertThat(column(shown.getColumns("partly", "open", "%", "%"), "COLUMN_NAME"))
            .containsExactly("n");
        assertThat(column(shown.getFunctions("partly", "open", "%"), "FUNCTION_NAME")).isEmpty();
        assertThat(column(shown.getPrimaryKeys("partly", "open", "parent"), "PK_NAME")).isEmpty();
        assertThat(column(shown.getImportedKeys("partly", "open", "child"), "PKTABLE_NAME"))
            .isEmpty();
        ResultSet granted = shown.getTablePrivileges("partly", "open", "%");
        assertThat(column(granted, "PRIVILEGE")).containsExactly("SELECT");
      }
    }
  }

  private static List<String> column(ResultSet result, String name) throws SQLException {
    try (result) {
      List<String> values = new ArrayList<>();
      while (result.next()) {
        values.add(result.getString(name));
      }
      return values;
    }
  }
}
