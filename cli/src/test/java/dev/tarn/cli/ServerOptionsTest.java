package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class ServerOptionsTest {
  @Test
  void aTokenOnTheCommandLineIsRefused() {
    ServerOptions options = new ServerOptions();
    options.url = "jdbc:tarn://127.0.0.1:1?password=secret";
    assertThatThrownBy(options::server)
        .hasMessageContaining("TARN_ADMIN_TOKEN")
        .hasMessageNotContaining("secret");
  }

  @Test
  void uploadsGoWhereTheUrlPoints() {
    assertThat(new Server("jdbc:tarn://[::1]:9/main?ssl=true", "t").http("/x"))
        .hasToString("https://[::1]:9/x");
    assertThat(new Server("jdbc:tarn://localhost", "t").http("/x"))
        .hasToString("http://localhost:8080/x");
  }
}
