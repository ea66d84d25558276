package dev.tarn.server.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.tarn.sql.engine.SqlEngine;
import io.quarkus.test.common.http.TestHTTPResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Tries every kind of statement and every route with no token, with no privilege, with each needed
 * grant left out, and with just enough. {@link Matrix} has the format; {@code -Dsubjects=a,b} picks
 * files.
 */
@QuarkusTest
class AccessMatrixTest {
  @Inject SqlEngine engine;

  @TestHTTPResource("/")
  URI server;

  @Test
  void everyRowNeedsJustWhatItSays(@TempDir Path folder) throws Exception {
    String picked = System.getProperty("subjects", ".*").replace(',', '|');
    List<String> faults = new ArrayList<>();
    int rows = 0;
    for (Matrix matrix : Matrix.all()) {
      if (!matrix.subject().matches(picked)) {
        continue;
      }
      Trial trial = new Trial(server, engine, matrix.subject(), folder.toRealPath());
      for (Matrix.Line line : matrix.lines()) {
        try {
          if (line instanceof Matrix.Row row) {
            rows++;
            trial.check(row);
          } else {
            trial.setUp((Matrix.Setup) line);
          }
        } catch (AssertionError | RuntimeException fault) {
          faults.add(
              matrix.subject()
                  + ": "
                  + line
                  + ": "
                  + String.valueOf(fault.getMessage()).replaceAll("\\s+", " "));
        }
      }
    }
    assertThat(rows).isPositive();
    assertThat(String.join("\n", faults)).isEmpty();
  }

  @Test
  void everyKindOfStatementHasARow() throws Exception {
    assertThat(String.join("\n", StatementKinds.missingFrom(statements()))).isEmpty();
  }

  @Test
  void aKindOfStatementWithoutARowIsNoticed() throws Exception {
    List<String> fewer =
        statements().stream().filter(sql -> !sql.matches("(UNDROP|VACUUM) .*")).toList();
    assertThat(String.join("\n", StatementKinds.missingFrom(fewer)))
        .contains("DropTableStatements", "VacuumStatement");
  }

  /** Another test holds the contract to the routes that are served. */
  @Test
  void everyRouteHasARow() throws IOException {
    List<String> tried =
        requests()
            .flatMap(request -> Matrix.Route.in(request).stream())
            .map(route -> route.method() + " " + route.path().replaceFirst("\\?.*", ""))
            .toList();
    List<String> routes = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("../api-spec"))) {
      for (Path file : files.filter(it -> it.toString().endsWith(".yaml")).toList()) {
        JsonNode paths = new YAMLMapper().readTree(file.toFile()).path("paths");
        paths.forEachEntry(
            (path, item) ->
                item.propertyStream()
                    .filter(operation -> operation.getValue().has("responses"))
                    .forEach(
                        operation ->
                            routes.add(operation.getKey().toUpperCase(Locale.ROOT) + " " + path)));
      }
    }
    assertThat(routes)
        .isNotEmpty()
        .filteredOn(
            route ->
                tried.stream()
                    .noneMatch(
                        Pattern.compile(route.replaceAll("\\{[^}]*}", "[^/]+")).asMatchPredicate()))
        .isEmpty();
  }

  private static List<String> statements() throws IOException {
    return requests().filter(request -> Matrix.Route.in(request).isEmpty()).toList();
  }

  private static Stream<String> requests() throws IOException {
    return Matrix.all().stream()
        .flatMap(Matrix::requests)
        .map(text -> text.replaceAll("\\$\\{[\\w.]+}", "x"));
  }
}
