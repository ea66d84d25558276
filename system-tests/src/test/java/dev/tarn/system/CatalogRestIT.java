package dev.tarn.system;

import static dev.tarn.system.Rest.UC;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.tarn.system.Rest.Reply;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CatalogRestIT {
  private static final String ONE_COLUMN = "\"columns\":[{\"name\":\"n\",\"type_text\":\"int\"}]";

  private final Rest rest = TarnServer.shared().rest();
  private final String catalog = "rest" + UUID.randomUUID().toString().replace("-", "");

  @BeforeEach
  void createSchema() {
    rest.post(
            UC + "/catalogs",
            "{\"name\":\"%s\",\"comment\":\"ü\",\"properties\":{\"k\":\"v\"}}".formatted(catalog))
        .succeeded();
    createSchema("s").succeeded();
  }

  @Test
  void newInstallHasItsCatalogs() {
    assertThat(names(rest.get(UC + "/catalogs"), "catalogs")).contains("main", "system");
    assertThat(rest.get(UC + "/schemas/main.default").text("metastore_id"))
        .isEqualTo(rest.get(UC + "/metastore_summary").text("metastore_id"));
  }

  @Test
  void catalogIsReadChangedAndDeleted() {
    Reply read = rest.get(UC + "/catalogs/" + catalog.toUpperCase(Locale.ROOT));
    assertThat(read.json().keySet())
        .containsExactlyInAnyOrder(
            "name",
            "id",
            "comment",
            "properties",
            "owner",
            "created_at",
            "created_by",
            "updated_at",
            "updated_by");
    assertThat(read.text("owner")).isEqualTo("admin");

    String renamed = UC + "/catalogs/" + catalog + "2";
    rest.patch(
            UC + "/catalogs/" + catalog,
            "{\"new_name\":\"%s2\",\"properties\":{}}".formatted(catalog))
        .succeeded();
    assertThat(rest.get(renamed).text("id")).isEqualTo(read.text("id"));
    assertThat(rest.get(renamed).text("comment")).isEqualTo("ü");
    assertThat(rest.get(renamed).json().get("properties")).hasToString("{\"k\":\"v\"}");
    rest.get(UC + "/schemas/" + catalog + "2.s").succeeded();
    rest.get(UC + "/catalogs/" + catalog).failed(404, "CATALOG_NOT_FOUND");
    rest.patch(renamed, "{\"new_name\":\"MAIN\"}").failed(400, "CATALOG_ALREADY_EXISTS");

    rest.delete(renamed).failed(400, "FAILED_PRECONDITION", "`s`");
    rest.delete(renamed + "?force=true").succeeded();
    rest.get(renamed).failed(404, "CATALOG_NOT_FOUND");
  }

  @Test
  void schemaIsListedChangedAndDeleted() {
    String path = UC + "/schemas/" + catalog + ".s";
    assertThat(names(rest.get(UC + "/schemas?catalog_name=" + catalog), "schemas"))
        .containsExactly("s");
    createSchema("S").failed(400, "SCHEMA_ALREADY_EXISTS");
    Reply changed = rest.patch(path, "{\"comment\":\"new\",\"properties\":{\"a\":\"b\"}}");
    assertThat(changed.text("full_name")).isEqualTo(catalog + ".s");
    assertThat(rest.get(path).json()).isEqualTo(changed.json());

    createTable("t", ONE_COLUMN).succeeded();
    rest.delete(path).failed(400, "FAILED_PRECONDITION");
    rest.delete(path + "?force=true").succeeded();
    rest.get(path).failed(404, "SCHEMA_NOT_FOUND");
  }

  @Test
  void tableIsTheSameThroughRestAndSql() throws SQLException {
    Reply created =
        createTable(
            "sales",
            """
            "table_type":"MANAGED","data_source_format":"DELTA","comment":"c",
            "properties":{"team":"x","clusteringColumns":"[[\\"price\\"]]"},
            "columns":[{"name":"tags","type_text":"array<string>","position":1},
              {"name":"price","type_text":"decimal(5,2)","position":0,"nullable":false,"comment":"net"}]""");
    assertThat(created.succeeded().json().getAsJsonArray("columns").get(0))
        .isEqualTo(
            JsonParser.parseString(
                """
                {"name":"price","type_text":"decimal(5,2)","type_name":"DECIMAL","type_precision":5,
                 "type_scale":2,"position":0,"nullable":false,"comment":"net","type_json":
                 '{"name":"price","type":"decimal(5,2)","nullable":false,"metadata":{"comment":"net"}}'}"""));
    assertThat(created.json().getAsJsonObject("properties").get("clusteringColumns").getAsString())
        .isEqualTo("[[\"price\"]]");
    assertThat(Path.of(URI.create(created.text("storage_location"))).resolve("_delta_log"))
        .isDirectory();

    String tables = UC + "/tables/" + catalog + ".s.";
    try (Connection sql = TarnServer.shared().connect()) {
      Jdbc.run(
          sql,
          "USE " + catalog + ".s",
          "INSERT INTO sales VALUES (1.5, array('a'))",
          "CREATE VIEW prices AS SELECT price FROM sales");
      assertThat(Jdbc.row(sql, "SELECT * FROM prices")).isEqualTo("1.50");
      assertThat(rest.get(tables + "prices").text("table_type")).isEqualTo("VIEW");
      rest.get(tables + "sale").failed(404, "TABLE_NOT_FOUND", "Did you mean", "sales");
      rest.delete(tables + "prices").succeeded();
      rest.delete(tables + "sales").succeeded();
      assertThat(Jdbc.rows(sql, "SHOW TABLES")).isEmpty();
    }
  }

  @Test
  void externalTableNeedsALocationAndItsLossHidesNoOther() throws SQLException, IOException {
    Path folder = TarnServer.newFolder();
    String external =
        ONE_COLUMN
            + ",\"table_type\":\"EXTERNAL\",\"storage_location\":\"%st\"".formatted(folder.toUri());
    createTable("t", external).failed(403, "PERMISSION_DENIED", "external location");
    assertThat(folder).isEmptyDirectory();
    try (Connection sql = TarnServer.shared().connect()) {
      Jdbc.run(sql, "CREATE EXTERNAL LOCATION %s URL '%s'".formatted(catalog, folder.toUri()));
    }
    assertThat(createTable("t", external).text("table_type")).isEqualTo("EXTERNAL");
    createTable("u", ONE_COLUMN).succeeded();

    Files.move(folder.resolve("t"), folder.resolve("gone"));
    assertThat(names(listTables(""), "tables")).containsExactly("t", "u");
  }

  @Test
  void pagesGiveEachOf230TablesOnce() throws SQLException {
    List<String> created = IntStream.range(100, 330).mapToObj(n -> "t" + n).toList();
    created.forEach(name -> createTable(name, ONE_COLUMN).succeeded());

    List<String> listed = new ArrayList<>();
    String token = "";
    for (int page = 1; page <= 23; page++) {
      Reply reply = listTables("&max_results=10&page_token=" + token);
      listed.addAll(names(reply, "tables"));
      assertThat(reply.json().has("next_page_token")).isEqualTo(page < 23);
      token = page < 23 ? reply.text("next_page_token") : "";
    }
    assertThat(listed).isEqualTo(created);
    assertThat(names(listTables("&max_results=0"), "tables")).hasSize(100);
    try (Connection sql = TarnServer.shared().connect()) {
      assertThat(Jdbc.rows(sql, "SELECT tableName FROM (SHOW TABLES IN " + catalog + ".s)"))
          .isEqualTo(created);
    }
  }

  @Test
  void oneOfEightClientsGetsTheName() throws Exception {
    assertThat(race(() -> createTable("t", ONE_COLUMN)))
        .containsOnlyOnce("")
        .filteredOn("TABLE_ALREADY_EXISTS"::equals)
        .hasSize(7);
    assertThat(race(() -> createSchema("race")))
        .containsOnlyOnce("")
        .filteredOn("SCHEMA_ALREADY_EXISTS"::equals)
        .hasSize(7);
  }

  @Test
  void badRequestsGetTheErrorBodyAndChangeNothing() {
    String invalid = "INVALID_ARGUMENT";
    for (String body :
        List.of(
            "",
            "{",
            "[]",
            "null",
            "{}",
            "{\"name\":{}}",
            "{\"name\":\"a.b\"}",
            "{\"name\":\"x\",\"properties\":{\"k\":null}}",
            "{\"name\":\"x\",\"storage_root\":\"/x\"}")) {
      rest.post(UC + "/catalogs", body).failed(400, invalid);
    }
    rest.get(UC + "/catalogs/x").failed(404, "CATALOG_NOT_FOUND");
    listTables("&max_results=-1").failed(400, invalid, "max_results");
    listTables("&page_token=zzz").failed(400, invalid, "page_token");
    rest.get(UC + "/schemas").failed(400, invalid, "catalog_name");
    rest.get(UC + "/tables/a.b").failed(400, invalid, "catalog.schema.table");
    rest.delete(UC + "/catalogs/" + catalog + "?force=yes").failed(400, invalid, "force");
    rest.delete(UC + "/catalogs/system?force=true").failed(403, "PERMISSION_DENIED");
    rest.get(UC + "/models").failed(404, "NOT_FOUND");
    rest.get("/nowhere").failed(404, "NOT_FOUND");
    rest.patch(UC + "/tables/a.b.c", "{}").failed(405, invalid);
    rest.send(
            "POST",
            UC + "/catalogs",
            "application/json",
            BodyPublishers.ofByteArray(new byte[65 << 20]))
        .failed(413, invalid, "64 MB");

    createTable("t", "\"columns\":[]").failed(400, invalid);
    createTable("t", "\"columns\":[null]").failed(400, invalid);
    createTable("t", "\"columns\":[{\"name\":\"n\",\"type_text\":\"integral\"}]")
        .failed(400, invalid);
    createTable("t", ONE_COLUMN + ",\"data_source_format\":\"CSV\"").failed(400, invalid, "DELTA");
    createTable("t", ONE_COLUMN + ",\"table_type\":\"EXTERNAL\"")
        .failed(400, invalid, "storage_location");
    createTable("t", ONE_COLUMN + ",\"properties\":{\"clusteringColumns\":\"n\"}")
        .failed(400, invalid);
    assertThat(names(listTables(""), "tables")).isEmpty();
  }

  /** The error code that each of eight simultaneous requests gets; empty for success. */
  private static List<String> race(Callable<Reply> request) throws Exception {
    ExecutorService clients = Executors.newFixedThreadPool(8);
    try {
      List<String> codes = new ArrayList<>();
      for (Future<Reply> reply : clients.invokeAll(Collections.nCopies(8, request))) {
        codes.add(reply.get().status() == 200 ? "" : reply.get().text("error_code"));
      }
      return codes;
    } finally {
      clients.shutdown();
    }
  }

  private Reply createSchema(String name) {
    return rest.post(
        UC + "/schemas", "{\"catalog_name\":\"%s\",\"name\":\"%s\"}".formatted(catalog, name));
  }

  private Reply createTable(String name, String members) {
    return rest.post(
        UC + "/tables",
        "{\"catalog_name\":\"%s\",\"schema_name\":\"s\",\"name\":\"%s\",%s}"
            .formatted(catalog, name, members));
  }

  private Reply listTables(String parameters) {
    return rest.get(UC + "/tables?schema_name=s&catalog_name=" + catalog + parameters);
  }

  private static List<String> names(Reply reply, String plural) {
    return reply.succeeded().json().getAsJsonArray(plural).asList().stream()
        .map(JsonElement::getAsJsonObject)
        .map((JsonObject item) -> item.get("name").getAsString())
        .toList();
  }
}
