package dev.tarn.system.signin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.jdbc.HttpClients;
import dev.tarn.system.Jdbc;
import dev.tarn.system.Rest;
import dev.tarn.system.TarnServer;
import dev.tarn.system.cli.CliRun;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One server that speaks TLS and trusts an OpenID Connect provider. */
class SecureSignInIT {
  private static final String ADA = "ada@example.com";

  private static TestCertificate certificate;
  private static TestProvider provider;
  private static TarnServer server;

  @BeforeAll
  static void start() throws Exception {
    certificate = TestCertificate.make();
    provider = new TestProvider();
    server =
        TarnServer.start(
            TarnServer.newFolder(),
            Map.of(
                "TARN_TLS_CERTIFICATE", certificate.certificate().toString(),
                "TARN_TLS_KEY", certificate.key().toString(),
                "TARN_OIDC_ISSUER", provider.issuer(),
                "TARN_OIDC_AUDIENCE", TestProvider.AUDIENCE));
    try (Connection admin = connect(url(), server.token())) {
      Jdbc.run(
          admin,
          "CREATE USER `" + ADA + "`",
          "CREATE GROUP `staff@example.com`",
          "CREATE TABLE pay (n INT)");
    }
  }

  @AfterAll
  static void stop() {
    provider.close();
    server.close();
  }

  @Test
  void driverTrustsOnlyTheRightCertificateForTheRightHost() {
    String root = "&sslRootCert=" + certificate.certificate();
    assertThatThrownBy(
            () -> connect("jdbc:tarn://localhost:" + server.port() + "?ssl=true", server.token()))
        .hasMessageContainingAll("CANNOT_CONNECT", "sslRootCert");
    assertThatThrownBy(() -> connect(server.url() + "?ssl=true" + root, server.token()))
        .hasMessageContainingAll("CANNOT_CONNECT", "127.0.0.1", "TLS");
    assertThatThrownBy(() -> connect(server.url(), server.token()))
        .hasMessageContaining("CANNOT_CONNECT");
    assertThatThrownBy(() -> connect(server.url() + "?ssl=false" + root, server.token()))
        .hasMessageContainingAll("INVALID_JDBC_URL", "ssl=true");
    assertThatThrownBy(
            () ->
                connect(
                    server.url() + "?ssl=true&sslRootCert=" + certificate.key(), server.token()))
        .hasMessageContaining("PEM certificates");
    assertThat(server.output()).contains(":" + server.port() + "?ssl=true");
  }

  @Test
  void providersTokenSignsInAUserWithThatUsersPrivileges() throws Exception {
    String token = provider.token(Map.of("email", "Ada@Example.com", "email_verified", true));
    try (Connection ada = connect(url(), token)) {
      assertThat(Jdbc.row(ada, "SELECT current_user()")).isEqualTo(ADA);
      assertThatThrownBy(() -> Jdbc.rows(ada, "SELECT * FROM pay"))
          .hasMessageContaining("INSUFFICIENT_PERMISSIONS");
    }
    assertThat(get("/catalogs", token).statusCode()).isEqualTo(200);
    assertThat(get("/tables/main.default.pay", token).statusCode()).isEqualTo(403);
    try (Connection admin = connect(url(), server.token())) {
      assertThat(
              Jdbc.rows(
                  admin,
                  "SELECT action_name, object_name, outcome FROM system.access.audit WHERE user_name = '"
                      + ADA
                      + "'"))
          .containsExactly("select|main.default.pay|DENIED", "browse|main.default.pay|DENIED");
    }
  }

  @Test
  void otherTokensAreRefusedAndAuditedButNeverKept() throws Exception {
    List<String> tokens =
        List.of(
            provider.token(Map.of("email", ADA, "exp", Instant.now().getEpochSecond() - 3_600)),
            provider.token(Map.of("email", ADA, "aud", "another-service")),
            provider.token(Map.of("email", ADA, "iss", provider.issuer() + "/other")),
            provider.token(Map.of("email", ADA), TestProvider.newKeys()),
            provider.token(Map.of("email", ADA, "email_verified", false)),
            provider.token(Map.of("email", "unknown@example.com")),
            provider.token(Map.of("email", "staff@example.com")),
            provider.token(Map.of("email", "Admin")),
            provider.token(Map.of()),
            "not.a.token");
    for (String token : tokens) {
      HttpResponse<String> reply = get("/catalogs", token);
      assertThat(reply.statusCode()).as("token %d", tokens.indexOf(token)).isEqualTo(401);
      assertThat(reply.body()).contains("UNAUTHENTICATED").doesNotContain(token);
    }
    try (Connection admin = connect(url(), server.token())) {
      List<String> events =
          Jdbc.rows(
              admin,
              "SELECT * FROM system.access.audit WHERE action_name = 'signIn' AND outcome = 'DENIED'");
      assertThat(events).hasSameSizeAs(tokens);
      assertThat(events + server.output()).doesNotContain(tokens);
    }
  }

  @Test
  void commandLineLoadsThroughTls() throws Exception {
    Path file = Files.writeString(TarnServer.newFolder().resolve("rows.csv"), "n\n1\n2\n");
    CliRun.of(
            Map.of("TARN_TOKEN", server.token()),
            "",
            "load",
            "--url",
            url(),
            "loaded",
            file.toString())
        .succeeded();
    try (Connection admin = connect(url(), server.token())) {
      assertThat(Jdbc.row(admin, "SELECT sum(n) FROM loaded")).isEqualTo("3");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"TARN_TLS_CERTIFICATE", "TARN_OIDC_ISSUER"})
  void halfOfAPairOfSettingsStopsTheStart(String setting) {
    assertThatThrownBy(
            () -> TarnServer.start(TarnServer.newFolder(), Map.of(setting, provider.issuer())))
        .hasMessageContaining("Tarn cannot start: Set both");
  }

  private static String url() {
    return "jdbc:tarn://localhost:%d?ssl=true&sslRootCert=%s"
        .formatted(server.port(), certificate.certificate());
  }

  private static Connection connect(String url, String token) throws SQLException {
    return DriverManager.getConnection(url, "", token);
  }

  private static HttpResponse<String> get(String path, String token) throws Exception {
    URI address = URI.create("https://localhost:" + server.port() + Rest.UC + path);
    return HttpClients.forUrl(url(), token)
        .send(
            HttpRequest.newBuilder(address).header("Authorization", "Bearer " + token).build(),
            HttpResponse.BodyHandlers.ofString());
  }
}
