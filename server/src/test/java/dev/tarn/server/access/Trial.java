package dev.tarn.server.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Grants;
import dev.tarn.operations.executor.Rows;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.engine.Session;
import dev.tarn.sql.engine.SqlEngine;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tries the rows of one {@link Matrix} over HTTP. Statements go by the statement execution API. */
final class Trial {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([\\w.]+)}");
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final URI server;
  private final Metastore metastore;
  private final Session admin;
  private final String catalog;
  private final String me;
  private final Map<String, String> variables = new HashMap<>();
  private final String adminToken;
  private final String myToken;
  private final String strangerToken;

  /** A statement that fails is given the status that a route would have. */
  private record Reply(int status, String body) {}

  Trial(URI server, SqlEngine engine, String subject, Path folder) throws IOException {
    this.server = server;
    metastore = engine.lakehouse().metastore();
    admin = engine.openSession(Access.ADMIN);
    catalog = "matrix_" + subject;
    me = catalog + "_user";
    Path files = Files.createDirectories(folder.resolve(subject + "/in")).getParent();
    Files.writeString(files.resolve("in/a.csv"), "n\n1\n");
    variables.putAll(Map.of("c", catalog, "me", me, "dir", files.toString()));
    Stream.of(
            "CREATE CATALOG ${c}",
            "CREATE SCHEMA ${c}.s",
            "USE SCHEMA ${c}.s",
            "CREATE EXTERNAL LOCATION ${c}_files URL '${dir}'",
            "CREATE USER ${me}",
            "CREATE USER ${c}_stranger")
        .forEach(this::asAdmin);
    reset();
    adminToken = asAdmin("CREATE TOKEN");
    myToken = asAdmin("CREATE TOKEN FOR ${me}");
    strangerToken = asAdmin("CREATE TOKEN FOR ${c}_stranger");
  }

  void setUp(Matrix.Setup setup) {
    String value = asAdmin(setup.sql());
    if (setup.variable() != null) {
      variables.put(setup.variable(), value);
    }
  }

  void check(Matrix.Row row) throws Exception {
    String request = expand(row.request());
    if (row.needs().equals("open")) {
      succeeded(request, send(request, null, false));
      return;
    }
    expect(request, "with no token", send(request, null, false), 401);
    Reply stranger = send(request, strangerToken, false);
    switch (row.needs()) {
      case "nothing" -> succeeded(request, stranger);
      case "own" -> {
        expect(request, "by another user", stranger, 403, 404);
        succeeded(request, send(request, myToken, true));
      }
      case "admin" -> {
        expect(request, "with no privilege", stranger, 403);
        List<String> all =
            List.of("MANAGE, ALL PRIVILEGES ON METASTORE", "ALL PRIVILEGES ON CATALOG ${c}");
        expect(request, "with every grant", granted(all, request), 403);
        succeeded(request, send(request, adminToken, true));
      }
      default -> {
        expect(request, "with no privilege", stranger, 403);
        for (String grant : row.grants()) {
          List<String> others = row.grants().stream().filter(it -> !it.equals(grant)).toList();
          expect(request, "without " + grant, granted(others, request), 403);
        }
        succeeded(request, granted(row.grants(), request));
      }
    }
  }

  private Reply granted(List<String> grants, String request) throws Exception {
    grants.forEach(grant -> asAdmin("GRANT " + grant + " TO ${me}"));
    try {
      return send(request, myToken, true);
    } finally {
      if (!grants.isEmpty()) {
        reset();
      }
    }
  }

  /** Not by REVOKE, as the request may have dropped or renamed what the grant was on. */
  private void reset() {
    metastore.transact(
        store -> {
          Grants.forget(store, me);
          return me;
        });
    asAdmin("GRANT USE CATALOG ON CATALOG ${c} TO ${me}");
    asAdmin("GRANT USE SCHEMA ON SCHEMA ${c}.s TO ${me}");
  }

  private void succeeded(String request, Reply reply) throws IOException {
    assertThat(reply.status())
        .as("%s with just enough: %s", request, reply.body())
        .isBetween(200, 299);
    if (reply.body().startsWith("{")) {
      JSON.readTree(reply.body())
          .forEachEntry((name, value) -> variables.put("reply." + name, value.asText()));
    }
  }

  private static void expect(String request, String how, Reply reply, Integer... statuses) {
    assertThat(reply.status()).as("%s %s: %s", request, how, reply.body()).isIn(List.of(statuses));
  }

  private Reply send(String request, @Nullable String token, boolean inSchema) throws Exception {
    Optional<Matrix.Route> route = Matrix.Route.in(request);
    if (route.isPresent()) {
      return asStatus(send(route.get(), token));
    }
    Map<String, String> body = new HashMap<>(Map.of("statement", request, "wait_timeout", "50s"));
    if (inSchema) {
      body.putAll(Map.of("catalog", catalog, "schema", "s"));
    }
    return asStatus(
        send(
            new Matrix.Route("POST", "/api/2.0/sql/statements", JSON.writeValueAsString(body)),
            token));
  }

  private static Reply asStatus(Reply reply) throws IOException {
    JsonNode status =
        JSON.readTree(reply.body().startsWith("{") ? reply.body() : "{}").path("status");
    if (!status.has("state") || status.path("state").asText().equals("SUCCEEDED")) {
      return reply;
    }
    return new Reply(status.path("sql_state").asText().equals("42501") ? 403 : 400, reply.body());
  }

  private Reply send(Matrix.Route route, @Nullable String token) throws Exception {
    boolean form = route.body().startsWith("--part");
    HttpRequest.Builder request =
        HttpRequest.newBuilder(server.resolve(route.path()))
            .method(
                route.method(),
                HttpRequest.BodyPublishers.ofString(
                    form ? route.body().replace("\\n", "\r\n") : route.body()));
    if (!route.method().equals("GET")) {
      request.header(
          "Content-Type", form ? "multipart/form-data; boundary=part" : "application/json");
    }
    if (token != null) {
      request.header("Authorization", "Bearer " + token);
    }
    HttpResponse<String> response =
        HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
    return new Reply(response.statusCode(), response.body());
  }

  /** Gives the first value of the result. */
  private String asAdmin(String sql) {
    try (Result result = admin.execute(expand(sql))) {
      Rows rows = result.rows();
      return rows == null
          ? ""
          : rows.remaining().stream().findFirst().map(row -> String.valueOf(row.get(0))).orElse("");
    }
  }

  private String expand(String text) {
    return VARIABLE
        .matcher(text)
        .replaceAll(
            name ->
                Matcher.quoteReplacement(
                    Objects.requireNonNull(variables.get(name.group(1)), name.group())));
  }
}
