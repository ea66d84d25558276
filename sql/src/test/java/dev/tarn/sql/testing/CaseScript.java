package dev.tarn.sql.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A script of statements and their results. It uses only the JDK and AssertJ, so that it can run
 * through any client.
 *
 * <p>{@code --# title} starts a case, in a schema of its own. A statement ends with a semicolon at
 * the end of a line. After it, {@code --> a|b} lines are its rows, {@code --: x,y} picks result
 * columns by name, {@code --0} expects no rows, and {@code --! TEXT} expects an error that holds
 * TEXT.
 */
public record CaseScript(String title, List<Step> steps) {
  /** A statement; {@code rows} is null if they are not checked. */
  public record Step(
      String sql, List<String> columns, @Nullable List<String> rows, List<String> errors) {}

  /** A result. A struct is a list, like an array. */
  public record Table(List<String> columns, List<List<Object>> rows) {
    public List<String> lines(List<String> picked) {
      assertThat(columns).containsAll(picked);
      List<Integer> positions =
          picked.isEmpty()
              ? IntStream.range(0, columns.size()).boxed().toList()
              : picked.stream().map(columns::indexOf).toList();
      return rows.stream()
          .map(
              row -> positions.stream().map(i -> text(row.get(i))).collect(Collectors.joining("|")))
          .toList();
    }
  }

  @FunctionalInterface
  public interface Client {
    Table run(String sql) throws Exception;
  }

  public static List<CaseScript> read(Path file) throws IOException {
    List<CaseScript> cases = new ArrayList<>();
    String[] parts = Files.readString(file).split("(?m)^--# ", -1);
    for (String part : Arrays.asList(parts).subList(1, parts.length)) {
      List<String> lines = part.lines().toList();
      cases.add(
          new CaseScript(
              file.getFileName() + ": " + lines.get(0), steps(lines.subList(1, lines.size()))));
    }
    return cases;
  }

  /** Runs every step, and reports all that went wrong. */
  public void check(Client client) {
    List<String> faults = new ArrayList<>();
    for (Step step : steps) {
      try {
        Table result = client.run(step.sql());
        if (!step.errors().isEmpty()) {
          faults.add(step.sql() + "\n  should fail with " + step.errors());
        } else if (step.rows() != null && !result.lines(step.columns()).equals(step.rows())) {
          faults.add(
              step.sql()
                  + "\n  should give "
                  + step.rows()
                  + "\n  but gave    "
                  + result.lines(step.columns()));
        }
      } catch (Exception e) {
        if (step.errors().isEmpty()
            || !step.errors().stream().allMatch(String.valueOf(e.getMessage())::contains)) {
          faults.add(
              step.sql()
                  + "\n  failed with "
                  + e.getMessage()
                  + (step.errors().isEmpty() ? "" : "\n  and not " + step.errors()));
        }
      }
    }
    if (!faults.isEmpty()) {
      throw new AssertionError(title + "\n" + String.join("\n", faults));
    }
  }

  private static List<Step> steps(List<String> lines) {
    List<Step> steps = new ArrayList<>();
    StringJoiner sql = new StringJoiner("\n");
    for (String line : lines) {
      if (line.matches("--[>:!0]( .*)?")) {
        steps.add(
            expecting(
                steps.remove(steps.size() - 1),
                line.charAt(2),
                line.substring(Math.min(4, line.length()))));
      } else if (!line.isBlank() && !line.startsWith("--")) {
        sql.add(line);
        if (line.endsWith(";")) {
          steps.add(
              new Step(sql.toString().substring(0, sql.length() - 1), List.of(), null, List.of()));
          sql = new StringJoiner("\n");
        }
      }
    }
    assertThat(sql.toString()).as("a statement without its semicolon").isEmpty();
    return steps;
  }

  private static Step expecting(Step step, char kind, String text) {
    List<String> rows = step.rows() == null ? List.of() : step.rows();
    return switch (kind) {
      case ':' -> new Step(step.sql(), List.of(text.split(",\\s*")), step.rows(), step.errors());
      case '!' -> new Step(step.sql(), step.columns(), step.rows(), with(step.errors(), text));
      default ->
          new Step(
              step.sql(), step.columns(), kind == '0' ? rows : with(rows, text), step.errors());
    };
  }

  private static List<String> with(List<String> list, String last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }

  private static String text(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(CaseScript::text).collect(Collectors.joining(", ", "[", "]"));
    } else if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> text(entry.getKey()) + " -> " + text(entry.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    } else if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    } else if (value instanceof byte[] bytes) {
      return HexFormat.of().withUpperCase().formatHex(bytes);
    }
    return value == null ? "NULL" : value.toString();
  }
}
