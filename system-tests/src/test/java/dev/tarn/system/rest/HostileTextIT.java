package dev.tarn.system.rest;

import static dev.tarn.system.Rest.UC;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import dev.tarn.system.Jdbc;
import dev.tarn.system.Rest;
import dev.tarn.system.Rest.Reply;
import dev.tarn.system.TarnServer;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Quotes, dots, slashes and markup are kept as text, or refused. */
class HostileTextIT {
  private static final TarnServer SERVER = TarnServer.shared();
  private static final Rest REST = SERVER.rest();
  private static final String TEXT =
      "'; DROP TABLE t; -- \"`\\ ../../x <script>alert(1)</script> %2e%00 ${user.home} :n ?\né";
  private static final String UUID_FOLDER = "[0-9a-f-]{36}";

  @ParameterizedTest
  @ValueSource(strings = {"o'b\"c`d", "<img>&amp;", "a\\b%2fc%2e%2e", "x;y=z?q#f+", "{a}*$[é]"})
  void oddNameIsOnlyAName(String name) throws SQLException {
    String schema = name + "." + name;
    String full = schema + "." + name;
    Map<String, Object> parents = Map.of("catalog_name", name, "schema_name", name);
    post("/catalogs", Map.of(), Map.of("name", name, "comment", TEXT)).succeeded();
    post("/schemas", parents, Map.of("name", name, "properties", Map.of(TEXT, TEXT))).succeeded();
    post("/tables", parents, table(name)).succeeded();
    post("/volumes", parents, Map.of("name", name, "comment", TEXT)).succeeded();

    assertThat(get("catalogs", name).text("comment")).isEqualTo(TEXT);
    JsonObject properties = get("schemas", schema).json().getAsJsonObject("properties");
    assertThat(properties.get(TEXT).getAsString()).isEqualTo(TEXT);
    for (String kind : List.of("tables", "volumes")) {
      Reply read = get(kind, full);
      assertThat(List.of(read.text("full_name"), read.text("comment"))).containsExactly(full, TEXT);
      Path folder = Path.of(URI.create(read.text("storage_location")));
      assertThat(SERVER.dataDirectory().relativize(folder).toString())
          .matches(kind + "/" + UUID_FOLDER);
    }
    String quoted = "`" + name.replace("`", "``") + "`";
    String table = String.join(".", quoted, quoted, quoted);
    try (Connection sql = SERVER.connect()) {
      Jdbc.run(sql, "INSERT INTO " + table + " VALUES (1)");
      assertThat(Jdbc.row(sql, "SELECT * FROM " + table)).isEqualTo("1");
      assertThat(Jdbc.row(sql, "SHOW TABLES IN " + quoted + "." + quoted))
          .isEqualTo(name + "|" + name + "|false");
    }
    Map<String, String> tag =
        Map.of(
            "entity_type",
            "tables",
            "entity_name",
            full,
            "tag_key",
            "k",
            "tag_value",
            TEXT.replace("\n", ""));
    post("/entity-tag-assignments", Map.of(), tag).succeeded();
    assertThat(get("entity-tag-assignments/tables", full, "/tags/k").text("tag_value"))
        .isEqualTo(tag.get("tag_value"));
    Reply listed =
        REST.get(
            UC + "/table-summaries?catalog_name=%1$s&schema_name=%1$s".formatted(encoded(name)));
    assertThat(listed.json().getAsJsonArray("tables"))
        .map(summary -> summary.getAsJsonObject().get("full_name").getAsString())
        .containsExactly(full);
    REST.delete(UC + "/catalogs/" + encoded(name) + "?force=true").succeeded();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.b", "..", "../x", "/x", "</b>", "a b", "a\0b", "a\nb", "", "\ud800"})
  void nameThatCouldBeAPathIsRefused(String name) {
    Map<String, Object> parents = Map.of("catalog_name", "main", "schema_name", "default");
    Map<String, Object> function = new HashMap<>(parents);
    function.putAll(Map.of("name", name, "data_type", "INT", "routine_definition", "1"));
    String url = TarnServer.newFolder().toString();

    for (Reply reply :
        List.of(
            post("/catalogs", Map.of(), Map.of("name", name)),
            post("/schemas", parents, Map.of("name", name)),
            post("/tables", parents, table(name)),
            post("/volumes", parents, Map.of("name", name)),
            post("/functions", Map.of(), Map.of("function_info", function)),
            post("/external-locations", Map.of(), Map.of("name", name, "url", url)),
            REST.patch(UC + "/schemas/main.default", json(Map.of("new_name", name))))) {
      reply.failed(400, "INVALID_ARGUMENT", "INVALID_SCHEMA_OR_RELATION_NAME");
    }
  }

  private static Map<String, Object> table(String name) {
    return Map.of(
        "name",
        name,
        "comment",
        TEXT,
        "columns",
        List.of(Map.of("name", "n", "type_text", "int", "comment", TEXT)));
  }

  private static Reply post(String route, Map<String, ?> parents, Map<String, ?> members) {
    Map<String, Object> body = new HashMap<>(parents);
    body.putAll(members);
    return REST.post(UC + route, json(body));
  }

  /** Half a surrogate pair has no UTF-8, and can travel only as an escape. */
  private static String json(Object value) {
    return new Gson().toJson(value).replace("\ud800", "\\ud800");
  }

  private static Reply get(String kind, String name, String... rest) {
    return REST.get(UC + "/" + kind + "/" + encoded(name) + String.join("", rest)).succeeded();
  }

  private static String encoded(String name) {
    return URLEncoder.encode(name, StandardCharsets.UTF_8);
  }
}
