package dev.tarn.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Keyboard;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Links, the keyboard, themes, and pages with nothing to show. */
@EnabledIfSystemProperty(named = Tab.CHROMIUM, matches = ".+")
class NavigationIT {
  @Test
  void keyboardReachesATableAndItsAddressSharesTheView() throws SQLException {
    Stage.sql("CREATE TABLE main.default.harbour AS SELECT 1 AS berth, 2 AS depth, 3 AS width");
    String link;
    try (Tab tab = Stage.asAdmin("")) {
      Keyboard keys = tab.page().keyboard();
      keys.type("ga");
      assertThat(tab.role(AriaRole.HEADING, "Audit log")).isVisible();
      keys.type("/harbo");
      keys.press("Enter");
      assertThat(tab.card("Columns")).containsText("berth");
      tab.openTab("Health");
      tab.field("Up").selectOption("width");
      tab.field("Filter").fill("depth > 5");
      assertThat(tab.card("Layout map")).containsText("Reads 0 of 1 file");
      link = tab.page().url().split("#/")[1];
      tab.page().goBack();
      assertThat(tab.card("Columns")).isVisible();
    }
    try (Tab colleague = Stage.asAdmin(link)) {
      assertThat(colleague.card("Layout map")).containsText("Reads 0 of 1 file");
      assertThat(colleague.field("Up")).hasValue("width");
    }
  }

  @Test
  void themeFollowsTheSystemUntilItIsChosen() {
    try (Tab tab = Stage.asAdmin("upload")) {
      Locator body = tab.page().locator("body");
      tab.page().emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
      assertThat(body).hasCSS("color-scheme", "dark");
      tab.click("Switch to the light theme");
      tab.page().reload();
      assertThat(tab.role(AriaRole.BUTTON, "Switch to the dark theme")).isVisible();
      assertThat(body).hasCSS("color-scheme", "light");
    }
  }

  @Test
  void emptyAndFailingPagesSayWhy() throws SQLException {
    Stage.sql("CREATE USER newcomer");
    try (Tab tab = Stage.as("newcomer", "")) {
      Locator main = tab.page().getByRole(AriaRole.MAIN);
      assertThat(main).containsText("No tables yet");
      tab.open("no/such/page");
      assertThat(main).containsText("There is no such page");
      tab.open("catalog/nowhere.at.all");
      assertThat(main.getByRole(AriaRole.ALERT)).containsText("cannot be found");

      tab.page().context().setOffline(true);
      tab.goTo("Query history");
      assertThat(main).containsText("The server does not answer");
      tab.page().context().setOffline(false);
      tab.click("Try again");
      assertThat(main).containsText("No statements match");

      tab.click("Sign out");
      tab.field("Token").fill("wrong");
      tab.click("Sign in");
      assertThat(main).containsText("The token is not valid");
    }
  }
}
