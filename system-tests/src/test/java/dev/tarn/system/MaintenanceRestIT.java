package dev.tarn.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest.BodyPublishers;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class MaintenanceRestIT {
  private static final String ROOT = "/api/tarn/1.0/maintenance";

  private final Rest rest = TarnServer.shared().rest();

  private static String smallFiles(String schema) throws SQLException {
    String table = "main." + schema + ".t";
    try (Connection connection = TarnServer.shared().connect()) {
      Jdbc.run(connection, "CREATE SCHEMA " + schema, "CREATE TABLE " + table + " (n INT)");
      for (int i = 0; i < 5; i++) {
        Jdbc.run(connection, "INSERT INTO " + table + " VALUES (" + i + ")");
      }
    }
    return table;
  }

  private static List<String> members(Rest.Reply reply, String list, String member) {
    return reply.succeeded().json().getAsJsonArray(list).asList().stream()
        .map(item -> item.getAsJsonObject().get(member).getAsString())
        .toList();
  }

  private Rest.Reply set(String path, String value) {
    return rest.send(
        "PUT",
        ROOT + "/settings/" + path,
        "application/json",
        BodyPublishers.ofString("{\"value\": \"" + value + "\"}"));
  }

  @Test
  void passesGiveTheirReasonsAndLeaveAHistory() throws SQLException {
    String table = smallFiles("rest_passes");
    String pass =
        "{\"securable_type\": \"table\", \"securable_name\": \"" + table + "\", \"dry_run\": %s}";
    set("schema/main.rest_passes", "DISABLE").succeeded();
    set("schema/main.rest_passes", "MAYBE").failed(400, "INVALID_ARGUMENT", "ENABLE");
    assertThat(rest.get(ROOT + "/settings/table/" + table).text("inherited_from_name"))
        .isEqualTo("main.rest_passes");
    assertThat(
            members(
                rest.get(ROOT + "/recommendations?securable_type=table&securable_name=" + table),
                "recommendations",
                "recommendation_type"))
        .containsExactly("SMALL_FILES", "OPTIMIZATION_DISABLED");

    set("table/" + table, "enable").succeeded();
    for (boolean dryRun : List.of(true, false)) {
      assertThat(
              members(rest.post(ROOT + "/passes", pass.formatted(dryRun)), "decisions", "reason"))
          .anyMatch(reason -> reason.startsWith("SMALL_FILES: 5 files"));
    }
    Rest.Reply overview = rest.get(ROOT + "/tables/" + table);
    assertThat(members(overview, "evaluations", "reason_code"))
        .contains("SMALL_FILES", "NOTHING_TO_VACUUM");
    assertThat(members(overview, "operations", "operation_type")).contains("COMPACTION");
    assertThat(members(overview, "file_sizes", "file_count")).containsExactly("1", "5");
    assertThat(members(rest.get(ROOT + "/operations"), "operations", "schema_name"))
        .contains("rest_passes");
    rest.get(ROOT + "/operations?max_results=-1").failed(400, "INVALID_ARGUMENT", "max_results");
    rest.get(ROOT + "/tables/main.rest_passes.missing").failed(404, "TABLE_NOT_FOUND");
  }

  @Test
  void jobsAndQuietWindows() throws SQLException {
    String on =
        "\"securable_type\": \"TABLE\", \"securable_name\": \"" + smallFiles("rest_jobs") + "\"";
    String job =
        "{\"name\": \"over_rest\", "
            + on
            + ", \"optimize\": true, \"cluster_by\": [\"n\"], \"every_seconds\": 86400}";
    assertThat(rest.post(ROOT + "/jobs", job).succeeded().text("schedule"))
        .isEqualTo("EVERY 1 DAYS");
    rest.post(ROOT + "/jobs", job).failed(409, "ALREADY_EXISTS");
    rest.post(ROOT + "/jobs", "{\"name\": \"idle\", " + on + "}")
        .failed(400, "INVALID_ARGUMENT", "optimize, vacuum");
    rest.patch(ROOT + "/jobs/over_rest", "{\"paused\": true}").succeeded();
    assertThat(rest.get(ROOT + "/jobs/over_rest").text("paused")).isEqualTo("true");
    assertThat(members(rest.post(ROOT + "/jobs/over_rest/runs", ""), "steps", "operation_status"))
        .containsExactly("SUCCESSFUL");
    assertThat(members(rest.get(ROOT + "/jobs/over_rest/runs"), "steps", "operation_type"))
        .containsExactly("OPTIMIZE");
    assertThat(members(rest.get(ROOT + "/jobs"), "jobs", "name")).contains("over_rest");
    rest.delete(ROOT + "/jobs/over_rest").succeeded();
    rest.get(ROOT + "/jobs/over_rest").failed(404, "NOT_FOUND");

    rest.post(
            ROOT + "/quiet-windows",
            "{\"name\": \"over_rest\", "
                + on
                + ", \"from_time\": \"22:00\", \"to_time\": \"06:00\"}")
        .succeeded();
    assertThat(members(rest.get(ROOT + "/quiet-windows"), "quiet_windows", "name"))
        .contains("over_rest");
    rest.delete(ROOT + "/quiet-windows/over_rest").succeeded();
    rest.delete(ROOT + "/quiet-windows/over_rest").failed(404, "NOT_FOUND");
  }
}
