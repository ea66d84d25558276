package dev.tarn.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The console's files and the routes that it alone uses, without a browser. */
class ExplorerRestIT {
  private static final String API = "/api/tarn/1.0";
  private static final String GRID = API + "/tables/explorer.default.grid";
  private static final TarnServer SERVER = TarnServer.shared();

  private static Rest reader;

  @BeforeAll
  static void createTables() throws SQLException {
    try (Connection admin = SERVER.connect()) {
      Jdbc.run(
          admin,
          "CREATE CATALOG explorer",
          "USE CATALOG explorer",
          "CREATE TABLE grid (n INT, word STRING, list ARRAY<INT>)",
          "INSERT INTO grid VALUES (1, 'a', NULL), (9, 'c', NULL)",
          "INSERT INTO grid VALUES (10, 'd', NULL), (19, 'f', NULL)",
          "INSERT INTO grid VALUES (20, 'a', NULL), (29, 'f', NULL)",
          "CREATE TABLE grid_secret AS SELECT 'hidden' AS word",
          "CREATE TABLE masked AS SELECT 'hidden' AS word",
          "CREATE FUNCTION stars(word STRING) RETURNS STRING RETURN '***'",
          "ALTER TABLE masked ALTER COLUMN word SET MASK stars",
          "ALTER TABLE grid_secret SET TAGS ('explorer_zone' = 'red')",
          "ALTER TABLE grid ALTER COLUMN word SET TAGS ('explorer_zone' = 'green')",
          "CREATE USER explorer_reader",
          "GRANT USE CATALOG, USE SCHEMA ON CATALOG explorer TO explorer_reader",
          "GRANT SELECT ON TABLE grid TO explorer_reader",
          "GRANT SELECT ON TABLE masked TO explorer_reader");
      reader =
          new Rest(
              SERVER.port(), Jdbc.row(admin, "CREATE TOKEN FOR explorer_reader").split("\\|")[0]);
    }
  }

  @Test
  void pageAndLibrariesNeedNoTokenAndCarryThePolicy() throws Exception {
    for (String path : List.of("/", "/console/app.js", "/console/lib/echarts/echarts.min.js")) {
      HttpResponse<String> reply = fetch(path);
      assertThat(reply.statusCode()).as(path).isEqualTo(200);
      assertThat(reply.headers().firstValue("Content-Security-Policy").orElseThrow())
          .contains("default-src 'none'", "script-src 'self';", "frame-ancestors 'none'");
      assertThat(reply.headers().map())
          .doesNotContainKeys("set-cookie", "access-control-allow-origin");
    }
    assertThat(fetch("/").body()).contains("<title>Tarn</title>");
  }

  @Test
  void nothingElseIsServedWithoutAToken() throws Exception {
    for (String path :
        List.of(
            "/console/../server/ServerMain.class",
            "/console/%2e%2e/server/ServerMain.class",
            "/console/",
            "/console/none.js")) {
      assertThat(fetch(path).statusCode()).as(path).isEqualTo(401);
    }
  }

  @Test
  void meNamesTheTokensUser() {
    assertThat(reader.get(API + "/me").body())
        .isEqualTo("{\"user_name\":\"explorer_reader\",\"manages_metastore\":false}");
    assertThat(SERVER.rest().get(API + "/me").text("manages_metastore")).isEqualTo("true");
  }

  @Test
  void searchFindsByNameAndTagWhatTheCallerMaySee() {
    assertThat(found(SERVER.rest(), "query=EXPLORER+grid")).containsExactly("grid", "grid_secret");
    assertThat(found(SERVER.rest(), "tag=explorer_zone")).containsExactly("grid", "grid_secret");
    assertThat(found(SERVER.rest(), "tag=explorer_zone%3Dred")).containsExactly("grid_secret");
    assertThat(found(SERVER.rest(), "query=zone%3Dgr")).containsExactly("grid");
    assertThat(found(SERVER.rest(), "parent=explorer.default&offset=1&max_results=1"))
        .containsExactly("grid_secret");
    assertThat(found(reader, "tag=explorer_zone")).containsExactly("grid");
    assertThat(reader.get(API + "/search?parent=explorer.default").text("total")).isEqualTo("2");
    reader.get(API + "/search?offset=-1").failed(400, "INVALID_ARGUMENT", "offset");
    reader.get(API + "/search?parent=no_such").failed(404, "CATALOG_NOT_FOUND");
  }

  @Test
  void mapLightsTheFilesThatTheQueryReads() throws SQLException {
    try (Connection admin = SERVER.connect()) {
      for (String filter :
          List.of("n = 15", "word = 'b' OR n > 100", "n + 1 > 25", "n < 0", "length(word) = 1")) {
        String query = "SELECT * FROM explorer.default.grid WHERE " + filter;
        Jdbc.rows(admin, query);
        JsonObject map =
            reader.get(GRID + "/file-map?filter=" + encoded(filter)).succeeded().json();
        assertThat(map.get("read_files") + "|" + map.get("read_bytes"))
            .as(filter)
            .isEqualTo(
                Jdbc.row(
                    admin,
                    "SELECT read_files, read_bytes FROM system.query.history WHERE statement_text = \""
                        + query
                        + '"'));
      }
    }
    JsonObject map = reader.get(GRID + "/file-map?filter=n%3D15").json();
    assertThat(map.get("columns")).hasToString("[\"n\",\"word\"]");
    assertThat(map.getAsJsonArray("boxes"))
        .map(JsonElement::getAsJsonObject)
        .map(box -> box.getAsJsonObject("x").get("min").getAsString() + ":" + box.get("read_files"))
        .containsExactly("1:0", "10:1", "20:0");
  }

  @Test
  void mapRefusesWhatItCannotOrMayNotShow() {
    reader.get(GRID + "/file-map?x=list").failed(400, "INVALID_ARGUMENT", "can be an axis");
    reader
        .get(GRID + "/file-map?filter=" + encoded("n = 1; DROP TABLE grid"))
        .failed(400, "INVALID_ARGUMENT", "PARSE_SYNTAX_ERROR");
    reader
        .get(
            GRID
                + "/file-map?filter="
                + encoded("word IN (SELECT word FROM explorer.default.grid_secret)"))
        .failed(403, "PERMISSION_DENIED");
    for (String route : List.of("file-map", "file-sizes")) {
      Rest.Reply reply = reader.get(API + "/tables/explorer.default.masked/" + route);
      assertThat(reply.body()).contains("ROW_COLUMN_ACCESS_NOT_SUPPORTED").doesNotContain("hidden");
    }
  }

  @Test
  void sizesMarkSmallFiles() {
    Rest.Reply sizes = reader.get(GRID + "/file-sizes").succeeded();
    assertThat(List.of(sizes.text("files"), sizes.text("small_files"), sizes.text("target_bytes")))
        .containsExactly("3", "3", "16777216");
  }

  @Test
  void previewReadsAsALoadWouldAndStoresNothing() {
    Rest.Reply fresh =
        Uploads.into("explorer.default.fresh")
            .file("a.csv", "n;word\n" + "7;\n".repeat(80))
            .preview(SERVER)
            .succeeded();
    assertThat(fresh.body())
        .startsWith(
            "{\"table_exists\":false,\"columns\":[{\"name\":\"n\",\"type_text\":\"bigint\"}")
        .contains("[\"7\",null]");
    assertThat(fresh.json().getAsJsonArray("rows")).hasSize(50);
    SERVER.rest().get(Rest.UC + "/tables/explorer.default.fresh").failed(404, "TABLE_NOT_FOUND");

    assertThat(Uploads.into("explorer.default.grid").file("a.csv", "n\n7\n").preview(SERVER).body())
        .contains("\"table_exists\":true", "\"type_text\":\"int\"");
    Uploads.into("explorer.default.grid")
        .file("a.csv", "n\n7\nseven\n")
        .preview(SERVER)
        .failed(400, "INVALID_ARGUMENT", "a.csv", "seven");
  }

  private static List<String> found(Rest client, String query) {
    return client
        .get(API + "/search?" + query)
        .succeeded()
        .json()
        .getAsJsonArray("objects")
        .asList()
        .stream()
        .map(
            object ->
                object
                    .getAsJsonObject()
                    .get("full_name")
                    .getAsString()
                    .replace("explorer.default.", ""))
        .toList();
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8);
  }

  private static HttpResponse<String> fetch(String path) throws Exception {
    return HttpClient.newHttpClient()
        .send(
            HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + SERVER.port() + path)).build(),
            HttpResponse.BodyHandlers.ofString());
  }
}
