package dev.tarn.sql.functions;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An expression, and the rows of edge values that it is tried on.
 *
 * @param expression SQL over the columns {@code p0}, {@code p1}, …
 * @param rows for each row, the SQL of a constant for each column
 * @param aggregate whether the expression gives one value for all the rows
 * @param approximate whether doubles may differ in their last digits
 */
public record Probe(
    String expression,
    List<List<String>> rows,
    String zone,
    boolean aggregate,
    boolean approximate) {
  private static final String SEPARATOR = " | ";

  /** Spark's second names for one fault, with the name that Tarn gives to both. */
  private static final Map<String, String> SAME_FAULT =
      Map.of(
          "!BINARY_ARITHMETIC_OVERFLOW",
          "!ARITHMETIC_OVERFLOW",
          "!NUMERIC_OUT_OF_SUPPORTED_RANGE",
          "!NUMERIC_VALUE_OUT_OF_RANGE");

  /** Something that evaluates a probe. */
  @FunctionalInterface
  public interface Engine {
    /** For each row in order, the type and the value as text; or else throws a {@link Failure}. */
    List<Cell> evaluate(Probe probe);

    /** Tarn must give every error a class, even where Spark gives it none. */
    default boolean classifiesEveryError() {
      return true;
    }
  }

  public record Cell(String type, @Nullable String text) {}

  /** An error of a query, known by its message. */
  public static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Failure(Throwable cause) {
      super(String.valueOf(cause.getMessage()), cause);
    }

    /** The main class, or nothing for the errors to which Spark has given none. */
    String answer() {
      Matcher errorClass = Pattern.compile("\\[([A-Z][A-Z_]+)[].]").matcher(getMessage());
      return "!" + (errorClass.find() ? errorClass.group(1) : "");
    }
  }

  /** A query for the row's number, the type and the value, which Spark and Tarn both accept. */
  public String query() {
    StringJoiner tuples = new StringJoiner(", ");
    for (int i = 0; i < rows.size(); i++) {
      tuples.add(
          "("
              + i
              + rows.get(i).stream().map(cell -> ", " + cell).collect(Collectors.joining())
              + ")");
    }
    String columns =
        IntStream.range(0, rows.get(0).size())
            .mapToObj(i -> ", p" + i)
            .collect(Collectors.joining());
    return "SELECT %s, typeof(%s), CAST((%2$s) AS STRING) FROM VALUES %s AS t(n%s)"
        .formatted(aggregate ? "0" : "n", expression, tuples, columns);
  }

  /** The type and then each row's value or error. The rows go one by one only if one fails. */
  public String answer(Engine engine) {
    List<String> answers = new ArrayList<>();
    Set<String> types = new LinkedHashSet<>();
    Consumer<Probe> collect =
        probe ->
            engine
                .evaluate(probe)
                .forEach(
                    cell -> {
                      types.add(cell.type());
                      answers.add(show(cell.text()));
                    });
    try {
      collect.accept(this);
    } catch (Failure whole) {
      if (aggregate
          || rows.size() == 1
          || whole.answer().matches("!(DATATYPE_MISMATCH|WRONG_NUM_ARGS)")) {
        return whole.answer();
      }
      for (List<String> row : rows) {
        try {
          collect.accept(new Probe(expression, List.of(row), zone, false, approximate));
        } catch (Failure one) {
          answers.add(one.answer());
        }
      }
    }
    return Stream.concat(types.stream(), answers.stream()).collect(Collectors.joining(SEPARATOR));
  }

  /** Where an answer departs from Spark's. */
  public List<String> differences(String expected, Engine engine) {
    String actual = answer(engine);
    String[] wanted = expected.split(Pattern.quote(SEPARATOR), -1);
    String[] given = actual.split(Pattern.quote(SEPARATOR), -1);
    if (wanted.length != given.length) {
      return List.of(expression + ": Spark " + expected + ", Tarn " + actual);
    }
    List<String> differences = new ArrayList<>();
    for (int i = 0; i < wanted.length; i++) {
      if (!agree(wanted[i], given[i], engine)) {
        Object row = i == 0 || aggregate ? "" : rows.get(i - 1);
        differences.add(expression + " " + row + ": Spark " + wanted[i] + ", Tarn " + given[i]);
      }
    }
    return differences;
  }

  private boolean agree(String expected, String actual, Engine engine) {
    if (actual.equals(SAME_FAULT.get(expected))) {
      return true;
    }
    if (expected.equals("!") && engine.classifiesEveryError()) {
      return actual.startsWith("!") && !actual.equals("!") && !actual.equals("!INTERNAL_ERROR");
    }
    String number = "-?\\d+\\.\\d+(E-?\\d+)?";
    if (approximate && expected.matches(number) && actual.matches(number)) {
      double wanted = Double.parseDouble(expected);
      return Math.abs(wanted - Double.parseDouble(actual))
          <= 1e-12 * Math.max(Math.abs(wanted), aggregate ? 1 : 0);
    }
    return expected.equals(actual);
  }

  private static String show(@Nullable String text) {
    if (text == null) {
      return "NULL";
    }
    StringBuilder shown = new StringBuilder();
    text.chars()
        .forEach(
            unit ->
                shown.append(
                    Character.isISOControl(unit) || unit == '|'
                        ? "\\x%02X".formatted(unit)
                        : (char) unit));
    return text.isEmpty() || !text.equals(text.strip()) || text.startsWith("!")
        ? "'" + shown + "'"
        : shown.toString();
  }
}
