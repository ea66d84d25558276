package dev.tarn.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Life cycles on the packaged server: its routes, and what stays in the bytes of its files. */
class LifecycleIT {
  private static final String ROOT = "/api/tarn/1.0/lifecycle";

  private final TarnServer server = TarnServer.shared();
  private final Rest rest = server.rest();

  private void run(String... statements) throws SQLException {
    try (Connection connection = server.connect()) {
      Jdbc.run(connection, statements);
    }
  }

  @Test
  void neitherAnErasureNorAnExpiryLeavesTheValueInTheDataDirectory() throws Exception {
    String erased = "zz" + UUID.randomUUID().toString().substring(0, 8);
    String expired = "zy" + UUID.randomUUID().toString().substring(0, 8);
    run(
        "CREATE SCHEMA life_bytes",
        "USE life_bytes",
        "CREATE TABLE life_people (name STRING, seen DATE) TBLPROPERTIES ('delta.deletedFileRetentionDuration' = '0 days')",
        "INSERT INTO life_people VALUES ('kept', current_date()), ('%s', current_date())"
            .formatted(erased),
        "SELECT count(*) FROM life_people WHERE name = '%s'".formatted(erased));
    assertThat(filesWith(erased)).contains("metastore.mv.db");

    // The metastore's file is rewritten under the feet of other statements.
    AtomicBoolean done = new AtomicBoolean();
    ExecutorService other = Executors.newSingleThreadExecutor();
    Future<?> busy =
        other.submit(
            () -> {
              while (!done.get()) {
                run("CREATE OR REPLACE VIEW life_bytes.busy AS SELECT 1 AS one");
              }
              return done;
            });
    other.shutdown();
    Rest.Reply reply =
        rest.post(
            ROOT + "/tables/main.life_bytes.life_people/erasures",
            "{\"where\": \"name = '%s'\"}".formatted(erased));
    done.set(true);
    busy.get();
    assertThat(reply.succeeded().text("num_affected_rows")).isEqualTo("1");
    assertThat(reply.text("status")).isEqualTo("REMOVED");
    assertThat(filesWith(erased)).isEmpty();

    run(
        "USE life_bytes",
        "INSERT INTO life_people VALUES ('%s', DATE '2001-01-01')".formatted(expired),
        "ALTER TABLE life_people DELETE ROWS 1 YEAR AFTER seen",
        "RUN PREDICTIVE OPTIMIZATION FOR TABLE life_people");
    assertThat(filesWith(expired)).isEmpty();
    assertThat(rest.get(ROOT + "/tables/main.life_bytes.life_people/removals").succeeded().body())
        .contains(
            "\"ERASE\"", "\"EXPIRY\"", "DELETE ROWS 1 YEARS AFTER seen", "physically_removed_at");
    try (Connection connection = server.connect()) {
      assertThat(Jdbc.rows(connection, "SELECT name FROM life_bytes.life_people"))
          .containsExactly("kept");
    }
  }

  @Test
  void routesSetShowAndPreviewLifeCycles() throws SQLException {
    run(
        "CREATE SCHEMA life_routes",
        "CREATE TABLE life_routes.t AS SELECT DATE '2001-01-01' AS seen",
        "CREATE TABLE life_routes.u (x INT)");
    String table = ROOT + "/tables/main.life_routes.t";
    assertThat(
            rest.post(
                    ROOT + "/previews",
                    "{\"statement\": \"ALTER TABLE life_routes.t DELETE ROWS 1 DAY AFTER seen\"}")
                .succeeded()
                .body())
        .contains("\"deleted\":{\"rows\":1,");
    rest.post(ROOT + "/previews", "{\"statement\": \"DROP TABLE life_routes.t\"}")
        .failed(400, "INVALID_ARGUMENT", "preview");
    assertThat(rest.get(table).succeeded().text("status")).isEqualTo("NOT_COVERED");

    assertThat(
            put(
                    table + "/rules/deletion",
                    "{\"amount\": 3, \"unit\": \"MONTHS\", \"column\": \"seen\"}")
                .succeeded()
                .text("status"))
        .isEqualTo("GRACE_PERIOD");
    put(table + "/rules/deletion", "{\"amount\": 3, \"unit\": \"HOURS\", \"column\": \"seen\"}")
        .failed(400, "INVALID_ARGUMENT", "HOURS");
    put(table + "/rules/deletion", "{\"amount\": 0.9, \"unit\": \"YEARS\", \"column\": \"seen\"}")
        .failed(400, "INVALID_ARGUMENT", "whole");
    assertThat(rest.get(Rest.UC + "/tables/main.life_routes.t").succeeded().body())
        .contains("\"autottl.expireInMonths\":\"3\"");
    assertThat(rest.get(table + "/preview").succeeded().body())
        .contains("\"deleted\":{\"rows\":1,");
    String list = ROOT + "/tables?catalog_name=main&schema_name=life_routes&max_results=1";
    assertThat(
            rest.get(list + "&page_token=" + rest.get(list).succeeded().text("next_page_token"))
                .succeeded()
                .body())
        .contains("main.life_routes.u")
        .doesNotContain("next_page_token");

    try {
      assertThat(
              rest.patch(ROOT + "/settings", "{\"hot_price\": 1073741824}")
                  .succeeded()
                  .text("grace_period_seconds"))
          .isEqualTo("86400");
      JsonObject hot = rest.get(table).json().getAsJsonObject("storage").getAsJsonObject("hot");
      assertThat(hot.get("monthly_cost").getAsDouble())
          .isPositive()
          .isEqualTo(hot.get("bytes").getAsDouble());
      rest.patch(ROOT + "/settings", "{\"grace_period_seconds\": -1}")
          .failed(400, "INVALID_ARGUMENT", "grace period");
    } finally {
      rest.delete(ROOT + "/settings").succeeded();
    }
    assertThat(rest.get(ROOT + "/settings").succeeded().text("hot_price")).isEqualTo("0.023");
    assertThat(rest.delete(table + "/rules/deletion").succeeded().text("status"))
        .isEqualTo("NOT_COVERED");

    run("CREATE POLICY kept ON SCHEMA life_routes HOLD ROWS FOR TABLES");
    rest.delete(Rest.UC + "/schemas/main.life_routes?force=true")
        .failed(400, "FAILED_PRECONDITION", "LEGAL_HOLD");
    rest.post(table + "/erasures", "{\"where\": \"true\"}")
        .failed(400, "FAILED_PRECONDITION", "LEGAL_HOLD");
    run("DROP POLICY kept ON SCHEMA life_routes");
  }

  private Rest.Reply put(String path, String json) {
    return rest.send("PUT", path, "application/json", BodyPublishers.ofString(json));
  }

  private List<String> filesWith(String value) throws IOException {
    List<String> names = new ArrayList<>();
    try (Stream<Path> files = Files.walk(server.dataDirectory())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (Files.readString(file, StandardCharsets.ISO_8859_1).contains(value)) {
          names.add(file.getFileName().toString());
        }
      }
    }
    return names;
  }
}
