package dev.tarn.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.tarn.system.Jdbc;
import dev.tarn.system.Rest;
import dev.tarn.system.TarnServer;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Times the console on a large schema and on a large table. Started by {@code benchmarks/console}.
 */
class ConsoleBenchmark {
  private static final int TABLES = Integer.getInteger("tables", 10_000);
  private static final int FILES = Integer.getInteger("files", 100_000);
  private static final int DAYS = 400;
  private static final int ROUNDS = 5;

  /**
   * Gives the page's own clock in the frame after the one in which a text and a finished chart are
   * there.
   */
  private static final String DRAWN =
      """
      ([text, selector]) => new Promise(resolve => {
        const look = () => document.querySelector(selector) && document.body.textContent.includes(text)
          ? requestAnimationFrame(() => resolve(Math.round(performance.now()))) : requestAnimationFrame(look);
        look();
      })""";

  private static final String MAP = "tarn-chart.tall[aria-busy=false]";

  private final StringBuilder report =
      new StringBuilder(
          "| View | First | Median of %d | Slowest |\n|---|---|---|---|\n".formatted(ROUNDS));

  @Test
  void measure() throws Exception {
    // The last of these options wins, and gives the server its optimising compiler back.
    try (TarnServer server =
        TarnServer.start(
            TarnServer.newFolder(), Map.of("_JAVA_OPTIONS", "-XX:TieredStopAtLevel=4"))) {
      createSchema(server);
      createTable(server);
      String files = String.format(Locale.ROOT, "%,d files", FILES);
      String tables = String.format(Locale.ROOT, "%,d", TABLES);
      time(
          server,
          "A schema of " + tables + " tables",
          "catalog/main.wide",
          tables + " objects",
          "tbody tr");
      time(server, "A search among them", "catalog?query=t77", "main.wide.t77", "tbody tr");
      time(server, "The layout map of " + files, "catalog/main.default.deep/health", files, MAP);
      time(
          server,
          "The same, with a filter",
          "catalog/main.default.deep/health?filter=day+%3D+7",
          "of " + files,
          MAP);
      time(
          server,
          "The whole of the overview",
          "",
          "in " + String.format(Locale.ROOT, "%,d", TABLES + 1) + " tables",
          "main:not(:has([aria-busy=true]))");
    }
    Files.writeString(TarnServer.HOME.resolve("system-tests/target/console.md"), report);
  }

  /** From the start of the page's load in a new browser profile, so with no cache. */
  private void time(TarnServer server, String view, String link, String text, String selector) {
    List<Integer> millis = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      try (Tab tab = new Tab(server)) {
        tab.page().addInitScript("sessionStorage.setItem('tarn.token', '" + server.token() + "')");
        tab.open(link);
        millis.add((Integer) tab.page().evaluate(DRAWN, List.of(text, selector)));
        tab.settle();
        Locator failures = tab.page().locator("[role=alert]");
        assertThat(failures).hasText(new String[0]);
      }
    }
    List<Integer> sorted = millis.stream().sorted().toList();
    report.append(
        "| %s | %d ms | %d ms | %d ms |\n"
            .formatted(view, millis.get(0), sorted.get(ROUNDS / 2), sorted.get(ROUNDS - 1)));
  }

  private static void createSchema(TarnServer server) {
    Rest admin = server.rest();
    admin.post(Rest.UC + "/schemas", "{\"catalog_name\":\"main\",\"name\":\"wide\"}").succeeded();
    String table =
        "{\"catalog_name\":\"main\",\"schema_name\":\"wide\",\"name\":\"t%d\",\"columns\":[{\"name\":\"n\",\"type_text\":\"int\"}]}";
    IntStream.range(0, TABLES)
        .parallel()
        .forEach(n -> admin.post(Rest.UC + "/tables", table.formatted(n)).succeeded());
  }

  /** Each file is a copy of one small one, under statistics that give it a box of its own. */
  private static void createTable(TarnServer server) throws Exception {
    Path location = TarnServer.newFolder();
    Path folder = location.resolve("deep");
    try (Connection admin = server.connect()) {
      Jdbc.run(
          admin,
          "CREATE EXTERNAL LOCATION deep URL '" + location.toUri() + "'",
          "CREATE TABLE deep LOCATION '"
              + folder
              + "' AS SELECT 0 AS day, 'player-0000000' AS player");
      byte[] parquet;
      try (Stream<Path> written = Files.walk(folder)) {
        parquet =
            Files.readAllBytes(
                written
                    .filter(file -> file.toString().endsWith(".parquet"))
                    .findAny()
                    .orElseThrow());
      }
      String add =
          """
          {"add":{"path":"f%d.parquet","partitionValues":{},"size":%d,"modificationTime":%d,"dataChange":true,"stats":\
          "{\\"numRecords\\":1,\\"minValues\\":{\\"day\\":%d,\\"player\\":\\"player-%07d\\"},\
          \\"maxValues\\":{\\"day\\":%4$d,\\"player\\":\\"player-%07d\\"},\\"nullCount\\":{\\"day\\":0,\\"player\\":0}}"}}
          """;
      try (Writer log =
          Files.newBufferedWriter(folder.resolve("_delta_log/%020d.json".formatted(1)))) {
        for (int n = 1; n < FILES; n++) {
          Files.write(folder.resolve("f" + n + ".parquet"), parquet);
          log.write(
              add.formatted(
                  n, parquet.length, 1_700_000_000_000L + n * 60_000L, n % DAYS, n, n + DAYS - 1));
        }
      }
      // As after any write through the server, the newest version is then in its memory.
      Jdbc.rows(admin, "DESCRIBE DETAIL deep");
    }
  }
}
