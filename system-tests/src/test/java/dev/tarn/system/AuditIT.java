package dev.tarn.system;

import static dev.tarn.system.Rest.UC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

/** The ways into the audit log that no statement takes. */
class AuditIT {
  private final TarnServer server = TarnServer.shared();

  @Test
  void recordsRoutesAndConnections() throws Exception {
    Rest admin = server.rest();
    try (Connection sql = server.connect()) {
      admin.post(UC + "/catalogs", "{\"name\":\"audited\",\"comment\":\"old\"}").succeeded();
      admin.patch(UC + "/catalogs/audited", "{\"comment\":\"new\"}").succeeded();
      Jdbc.run(
          sql,
          "CREATE SCHEMA audited.default",
          "CREATE TABLE audited.default.t (n INT)",
          "CREATE USER audited_user");
      admin.get(UC + "/tables/audited.default.t").succeeded();
      String token;
      try (Statement statement = sql.createStatement();
          ResultSet made = statement.executeQuery("CREATE TOKEN FOR audited_user")) {
        made.next();
        token = made.getString("token");
      }
      new Rest(server.port(), token)
          .delete(UC + "/catalogs/audited")
          .failed(403, "PERMISSION_DENIED");
      assertThatThrownBy(() -> DriverManager.getConnection(server.url() + "/audited", "", token))
          .hasMessageContaining("INSUFFICIENT_PERMISSIONS");

      assertThat(
              Jdbc.rows(
                  sql,
                  "SELECT user_name, action_name, outcome, get_json_object(old_value, '$.comment'), get_json_object(new_value, '$.comment')"
                      + " FROM system.access.audit WHERE object_name IN ('audited', 'audited.default.t')"))
          .containsExactly(
              "admin|createCatalog|SUCCESS|NULL|old",
              "admin|updateCatalog|SUCCESS|old|new",
              "admin|createTable|SUCCESS|NULL|",
              "admin|getTable|SUCCESS|NULL|NULL",
              "audited_user|manage|DENIED|NULL|NULL",
              "audited_user|browse|DENIED|NULL|NULL");
      Jdbc.run(sql, "DROP CATALOG audited CASCADE");
    }
  }
}
