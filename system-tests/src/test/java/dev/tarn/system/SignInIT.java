package dev.tarn.system;

import static dev.tarn.system.Rest.UC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SignInIT {
  private final TarnServer server = TarnServer.shared();

  @ParameterizedTest
  @ValueSource(
      strings = {
        UC + "/catalogs",
        UC + "/metastore_summary",
        "/api/tarn/1.0/loads",
        "/jdbc",
        "/",
        "/no/such/route",
        "/q/health/../.." + UC + "/catalogs"
      })
  void everyRouteButHealthNeedsTheToken(String path) {
    String token = server.token();
    for (String wrong : Arrays.asList(null, "wrong", token + "x", token.substring(1))) {
      new Rest(server.port(), wrong).get(path).failed(401, "UNAUTHENTICATED");
    }
  }

  @Test
  void wrongTokenChangesNothingAndIsNeverPrinted() {
    String wrong = "wrong-" + UUID.randomUUID();
    new Rest(server.port(), wrong)
        .post(UC + "/catalogs", "{\"name\":\"intruder\"}")
        .failed(401, "UNAUTHENTICATED", "token is not valid");
    server.rest().get(UC + "/catalogs/intruder").failed(404, "CATALOG_NOT_FOUND");
    assertThat(server.output()).contains("admin-token").doesNotContain(wrong, server.token());
  }

  @Test
  void tokenFileIsItsOwnersAlone() throws IOException {
    assertThat(Files.getPosixFilePermissions(server.dataDirectory().resolve("admin-token")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void secondServerIsRefusedTheDataDirectory() {
    assertThatThrownBy(() -> TarnServer.start(server.dataDirectory()))
        .hasMessageContaining("Another server is using the data directory");
    server.rest().get(UC + "/catalogs/main").succeeded();
  }
}
