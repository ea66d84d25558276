package dev.tarn.system.rest;

import static dev.tarn.system.Rest.UC;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.tarn.system.Contract;
import dev.tarn.system.Rest;
import dev.tarn.system.TarnServer;
import java.util.List;
import org.junit.jupiter.api.Test;

class ContractIT {
  private final TarnServer server = TarnServer.shared();

  @Test
  void serverShowsTheContractWithoutSignIn() {
    Rest anyone = new Rest(server.port(), null);

    JsonObject served = anyone.get("/q/openapi?format=json").succeeded().json();

    assertThat(served.getAsJsonObject("paths").keySet())
        .containsExactlyInAnyOrderElementsOf(() -> Contract.document().path("paths").fieldNames());
    assertThat(anyone.get("/q/swagger-ui/").succeeded().body()).contains("/q/openapi");
    anyone.get("/q/swagger-ui/swagger-ui-bundle.js").succeeded();
    anyone.get("/q/swagger-ui/../.." + UC + "/catalogs").failed(401, "UNAUTHENTICATED");
  }

  @Test
  void eachKindOfDepartureIsFound() {
    String path = UC + "/catalogs/main";
    String reply = server.rest().get(path).succeeded().body();

    assertThat(Contract.departures("GET", path, 200, reply)).isEmpty();
    assertThat(Contract.departures("GET", path, 201, reply)).isNotEmpty();
    assertThat(Contract.departures("GET", path, 404, reply)).isNotEmpty();
    for (String changed :
        List.of(
            reply.replaceFirst("\\{", "{\"extra\":1,"),
            reply.replace("\"name\":\"main\",", ""),
            reply.replace("\"name\":\"main\"", "\"name\":1"))) {
      assertThat(Contract.departures("GET", path, 200, changed)).as(changed).isNotEmpty();
      assertThat(
              Contract.departures("GET", UC + "/catalogs", 200, "{\"catalogs\":[" + changed + "]}"))
          .isNotEmpty();
    }
  }
}
