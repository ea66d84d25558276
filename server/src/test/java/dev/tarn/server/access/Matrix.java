package dev.tarn.server.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One subject's part of the access matrix, a file in {@code src/test/resources/access}. Its lines
 * run in order, in a catalog of their own whose schema {@code s} is current.
 *
 * <pre>
 * -- a comment
 * + SQL              runs as admin
 * + name = SQL       the same, and keeps the first value of the result as ${name}
 * NEEDS =&gt; REQUEST   a row
 * </pre>
 *
 * A request is a statement, or a route as {@code METHOD /path [body]}. Its needs are grants beyond
 * USE on the catalog and the schema, as in {@code SELECT ON t; MODIFY ON t}, or one of these:
 *
 * <ul>
 *   <li>{@code open}: not even a token
 *   <li>{@code nothing}: any user's token
 *   <li>{@code use}: only USE; write its names in full
 *   <li>{@code own}: being the user whom the object belongs to; others may be told 404
 *   <li>{@code admin}: no grant is enough
 * </ul>
 *
 * {@code ${c}} is the catalog, {@code ${me}} the user who tries the rows and owns what they create,
 * {@code ${dir}} a folder that holds {@code in/a.csv} and is the external location {@code
 * ${c}_files}, and {@code ${reply.member}} a member of the latest reply that had it. {@code ${uc}}
 * is the root of Unity Catalog's API.
 */
record Matrix(String subject, List<Line> lines) {
  private static final Pattern SETUP = Pattern.compile("\\+ (?:(\\w+) = )?(.+)");
  private static final Pattern ROUTE =
      Pattern.compile("(GET|HEAD|POST|PUT|PATCH|DELETE) (/\\S*)(?: (.+))?");

  sealed interface Line {}

  record Setup(@Nullable String variable, String sql) implements Line {}

  record Row(String needs, String request) implements Line {
    List<String> grants() {
      return needs.contains(" ON ") ? List.of(needs.split("; ", -1)) : List.of();
    }
  }

  record Route(String method, String path, String body) {
    static Optional<Route> in(String request) {
      Matcher route = ROUTE.matcher(request);
      return route.matches()
          ? Optional.of(
              new Route(
                  route.group(1), route.group(2), Objects.requireNonNullElse(route.group(3), "")))
          : Optional.empty();
    }
  }

  static List<Matrix> all() throws IOException {
    List<Matrix> all = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/access"))) {
      for (Path file : files.sorted().toList()) {
        all.add(
            new Matrix(
                file.getFileName().toString().replaceFirst("\\..*", "").replace('-', '_'),
                Files.readAllLines(file).stream()
                    .filter(line -> !line.isBlank() && !line.startsWith("--"))
                    .map(line -> line(line.replace("${uc}", "/api/2.1/unity-catalog")))
                    .toList()));
      }
    }
    return all;
  }

  Stream<String> requests() {
    return lines.stream().filter(Row.class::isInstance).map(row -> ((Row) row).request());
  }

  private static Line line(String text) {
    Matcher setup = SETUP.matcher(text);
    if (setup.matches()) {
      return new Setup(setup.group(1), setup.group(2));
    }
    String[] parts = text.split(" => ", 2);
    assertThat(parts).as(text).hasSize(2);
    assertThat(parts[0]).as(text).matches("open|nothing|use|own|admin|.+ ON .+");
    return new Row(parts[0], parts[1]);
  }
}
