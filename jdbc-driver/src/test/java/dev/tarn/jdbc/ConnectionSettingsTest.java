package dev.tarn.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionSettingsTest {
  @Test
  void readsEveryPartAndKeepsTheTokenOutOfTheUrl() throws SQLException {
    ConnectionSettings settings =
        ConnectionSettings.parse(
            "jdbc:tarn://[::1]:9/a%2Fb/c/?ssl=true&timeZone=+02:00&password=x%26y",
            new Properties());
    assertThat(settings.server).hasToString("https://[::1]:9/");
    assertThat(settings.path).containsExactly("a/b", "c");
    assertThat(settings.zone).isEqualTo(ZoneOffset.ofHours(2));
    assertThat(settings.token).isEqualTo("x&y");
    assertThat(settings.url).isEqualTo("jdbc:tarn://[::1]:9/a%2Fb/c/");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "//",
        "//h:x",
        "//h:99999",
        "//h/a/b/c",
        "//h//b",
        "//u:secret@h",
        "//h/a b;secret",
        "//h?ssl=yes",
        "//h?pasword=secret",
        "//h?timeZone=Mars"
      })
  void aBadUrlIsRefusedWithoutBeingQuoted(String rest) {
    Properties info = new Properties();
    info.setProperty("password", "token");
    assertThatThrownBy(() -> ConnectionSettings.parse("jdbc:tarn:" + rest, info))
        .hasMessageStartingWith("[INVALID_JDBC_URL]")
        .hasMessageNotContaining("secret");
  }
}
