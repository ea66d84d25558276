package dev.tarn.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.microsoft.playwright.Frame;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** What people store stays text, and only they act in their name. */
@EnabledIfSystemProperty(named = Tab.CHROMIUM, matches = ".+")
class SafetyIT {
  /** Has no space, period or slash, so that it can be a name too. */
  private static final String MARKUP = "<blink>'\\\"&amp;`%3c?#";

  @Test
  void markupShowsAsTextOnEveryPage() throws SQLException {
    String name = "`" + MARKUP.replace("`", "``") + "`";
    String text = "'" + MARKUP.replaceAll("['\\\\]", "\\\\$0") + "'";
    String table = "marked." + name + "." + name;
    Stage.sql(
        "CREATE CATALOG marked",
        "CREATE SCHEMA marked." + name + " COMMENT " + text,
        "CREATE TABLE %s (%s STRING COMMENT %s) COMMENT %<s".formatted(table, name, text),
        "INSERT INTO " + table + " VALUES (" + text + ")",
        "CREATE TABLE marked.default.copy AS SELECT * FROM " + table,
        "ALTER TABLE %s SET TAGS ('note' = %s)".formatted(table, text),
        "CREATE GOVERNED TAG marked DESCRIPTION " + text,
        "CREATE POLICY %s ON TABLE %s COMMENT %s HOLD ROWS FOR TABLES"
            .formatted(name, table, text));
    String object = "catalog/" + encoded("marked." + MARKUP + "." + MARKUP);
    Map<String, String> cards = new LinkedHashMap<>();
    cards.put("catalog?query=blink", "Objects");
    cards.put(object, "Columns");
    cards.put(object + "/sample", "Sample rows");
    cards.put(object + "/lineage", "Lineage");
    cards.put(object + "/tags", "Tags");
    cards.put(object + "/policies", "Effective policies");
    cards.put("tags", "Governed tags");
    cards.put("policies", "Policies");
    cards.put("compliance?text=" + encoded(MARKUP), "Tables");
    cards.put("audit?text=" + encoded(MARKUP), "Events");
    cards.put(object + "/health", "Layout map");

    try (Tab tab = Stage.asAdmin("")) {
      Locator elements = tab.page().locator("blink");
      for (Map.Entry<String, String> card : cards.entrySet()) {
        tab.open(card.getKey());
        assertThat(tab.card(card.getValue()))
            .containsText(card.getValue().equals("Layout map") ? "<blink>" : MARKUP);
        tab.settle();
        assertThat(tab.page().getByRole(AriaRole.ALERT)).hasCount(0);
        assertThat(elements).hasCount(0);
      }
      tab.card("Layout map").locator("canvas").hover();
      assertThat(tab.page().locator(".tooltip")).containsText(MARKUP);
      assertThat(elements).hasCount(0);

      tab.role(AriaRole.LINK, "Query").click();
      tab.click("Run");
      assertThat(tab.card("Result").getByRole(AriaRole.CELL)).hasText(MARKUP);
      tab.goTo("Query history");
      assertThat(tab.card("Statements")).containsText("<blink>");
      assertThat(elements).hasCount(0);
    }
  }

  @Test
  void formulasStayTextInADownloadAndNumbersStayNumbers() throws IOException {
    try (Tab tab = Stage.asAdmin("sql")) {
      tab.run(
          "SELECT '=1+1' AS `=head`, '+1' a, '-1' b, '@x' c, ' =2' d, 'x;=3' e, '=\"4\"\\n5' f, -6 g, NULL h");
      Path file = tab.page().waitForDownload(() -> tab.click("Download CSV")).path();
      assertEquals(
          """
          "'=head","a","b","c","d","e","f","g","h"\r
          "'=1+1","'+1","'-1","'@x","' =2","x;=3","'=""4""\n5","-6",\r
          """,
          Files.readString(file).substring(1));
    }
  }

  @Test
  void anotherSiteCannotActForASignedInPerson() throws Exception {
    HttpServer site =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    try (Tab tab = new Tab(Stage.SERVER)) {
      byte[] framing =
          ("<iframe src='" + tab.origin() + "/'></iframe>").getBytes(StandardCharsets.UTF_8);
      site.createContext(
          "/",
          exchange -> {
            exchange.getResponseHeaders().add("Content-Type", "text/html");
            exchange.sendResponseHeaders(200, framing.length);
            exchange.getResponseBody().write(framing);
            exchange.close();
          });
      site.start();
      tab.open("");
      tab.field("Token").fill(Stage.SERVER.token());
      tab.field("Stay signed in on this browser").check();
      tab.click("Sign in");
      assertThat(tab.card("Storage by tier")).isVisible();

      Page other = tab.page().context().newPage();
      other.navigate("http://127.0.0.1:" + site.getAddress().getPort());
      Frame frame = other.mainFrame().childFrames().get(0);
      assertEquals(0, frame.locator("script[src='/console/app.js']").count());
      Object outcomes =
          other.evaluate(
              """
              url => Promise.allSettled([
                {mode: "no-cors"}, {headers: {"Content-Type": "application/json"}},
              ].map(options => fetch(url, {method: "POST", credentials: "include", body: '{"statement": "CREATE CATALOG forged"}', ...options})))
                .then(all => all.map(one => one.value?.type ?? "refused"))""",
              tab.origin() + "/api/2.0/sql/statements");
      assertEquals(List.of("opaque", "refused"), outcomes);

      // A link fills the editor, and runs nothing.
      other.navigate(tab.origin() + "/#/sql?sql=CREATE+CATALOG+forged");
      assertThat(other.locator(".ace_content")).containsText("CREATE CATALOG forged");
      assertThat(other.getByText("Results appear here")).isVisible();

      assertEquals(List.of(), tab.page().context().cookies());
      assertEquals(
          "0",
          Stage.row(
              "SELECT count(*) FROM system.query.history WHERE statement_text = 'CREATE CATALOG forged'"));
    } finally {
      site.stop(0);
    }
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8);
  }
}
