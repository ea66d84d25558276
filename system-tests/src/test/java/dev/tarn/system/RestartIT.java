package dev.tarn.system;

import static dev.tarn.system.Rest.UC;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RestartIT {
  @Test
  void everyAcknowledgedChangeSurvivesAKill() throws SQLException, IOException {
    Path data = TarnServer.newFolder().resolve("new ${data} dir");
    String property = "é".repeat(5_000);
    try (TarnServer server =
        TarnServer.start(
            data, Map.of("TARN_ADMIN_TOKEN", "a$b${c}", "TARN_MEMORY_LIMIT", "256M"))) {
      assertThat(data.resolve("admin-token")).doesNotExist();
      String token;
      String id = server.rest().get(UC + "/metastore_summary").text("metastore_id");
      try (Connection sql = server.connect()) {
        Jdbc.run(
            sql,
            "CREATE TABLE t (n INT) TBLPROPERTIES ('long' = '" + property + "')",
            "INSERT INTO t VALUES (1), (2)",
            "CREATE VIEW v AS SELECT sum(n) AS total FROM t",
            "CREATE USER ann",
            "CREATE GROUP readers WITH USER ann",
            "GRANT USE CATALOG, USE SCHEMA ON CATALOG main TO readers",
            "GRANT SELECT ON v TO ann");
        token = Jdbc.row(sql, "CREATE TOKEN FOR ann").split("\\|", -1)[0];
      }
      Path leftover = Files.writeString(data.resolve("uploads/cut-short"), "a,b");
      server
          .rest()
          .post(
              UC + "/catalogs",
              "{\"name\":\"last\",\"properties\":{\"long\":\"" + property + "\"}}")
          .succeeded();

      server.restart();

      assertThat(server.rest().get(UC + "/catalogs/last").succeeded().body()).contains(property);
      assertThat(server.rest().get(UC + "/metastore_summary").text("metastore_id")).isEqualTo(id);
      assertThat(leftover).doesNotExist();
      try (Connection ann = DriverManager.getConnection(server.url(), "ann", token)) {
        assertThat(Jdbc.row(ann, "SELECT * FROM v")).isEqualTo("3");
      }
      assertThat(Files.readString(data.resolve("metastore.mv.db"), StandardCharsets.ISO_8859_1))
          .doesNotContain(token);
      try (Connection sql = server.connect()) {
        assertThat(Jdbc.row(sql, "SELECT * FROM v")).isEqualTo("3");
        assertThat(Jdbc.row(sql, "SHOW TBLPROPERTIES t ('long')")).isEqualTo("long|" + property);
        assertThat(Jdbc.rows(sql, "SELECT statement_text FROM system.query.history"))
            .contains("INSERT INTO t VALUES (1), (2)");
      }
    }
  }
}
