package dev.tarn.sql.pruning;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded rows and conditions over the values that file statistics get wrong most easily. */
final class RandomTable {
  static final String COLUMNS =
      "id INT, i INT, l BIGINT, d DOUBLE, f FLOAT, p DECIMAL(38,2), s STRING, dt DATE, ts TIMESTAMP, ntz TIMESTAMP_NTZ, b BOOLEAN, st STRUCT<x: INT>";

  private static final String LONG_PREFIX = "k".repeat(32);

  /** Each column's values in order, so that a file can hold a narrow run of them. */
  private static final Map<String, List<String>> VALUES = new LinkedHashMap<>();

  /** Order-keeping functions of columns, and the column whose values they are compared with. */
  private static final List<List<String>> FUNCTIONS =
      List.of(
          List.of("CAST(ts AS DATE)", "dt"),
          List.of("to_date(ntz)", "dt"),
          List.of("dt", "ts"),
          List.of("ntz", "ts"),
          List.of("ts", "dt"),
          List.of("CAST(ts AS TIMESTAMP_NTZ)", "ntz"),
          List.of("date_trunc('HOUR', ts)", "ts"),
          List.of("date_trunc('MONTH', dt)", "ts"),
          List.of("trunc(dt, 'YEAR')", "dt"),
          List.of("date_add(dt, 1)", "dt"),
          List.of("dt - INTERVAL 1 MONTH", "dt"),
          List.of("ts + INTERVAL 1 DAY", "ts"),
          List.of("year(ts)", "i"),
          List.of("year(dt)", "i"),
          List.of("i", "d"),
          List.of("l", "d"),
          List.of("f", "d"),
          List.of("p", "d"),
          List.of("i", "p"),
          List.of("CAST(p AS DECIMAL(30,1))", "p"),
          List.of("CAST(d AS FLOAT)", "f"),
          List.of("substr(s, 1, 33)", "s"),
          List.of("left(s, 1)", "s"),
          List.of("st.x", "i"));

  static {
    List<String> times =
        List.of(
            "1500-03-01 00:00:00",
            "1969-12-31 23:59:59.999999",
            "2030-03-10 06:59:59.9995",
            "2030-03-10 07:00:00",
            "2030-11-03 05:30:00.0003",
            "2030-11-03 05:30:00.0007",
            "2030-11-03 06:10:00",
            "2030-12-31 23:59:59.999999",
            "2031-01-01 00:00:00",
            "2031-01-01 04:00:00.000001");
    List<String> reals =
        List.of(
            "-Infinity",
            "-1.5",
            "-0.0",
            "0.0",
            "0.1",
            "7",
            "7.25",
            "9007199254740992",
            "Infinity",
            "NaN");
    VALUES.put(
        "i",
        cast(
            "INT",
            List.of("-2147483648", "-1", "0", "7", "8", "1969", "2030", "2031", "2147483647")));
    VALUES.put(
        "l",
        cast(
            "BIGINT",
            List.of(
                "-9223372036854775808",
                "0",
                "7",
                "9007199254740992",
                "9007199254740993",
                "9223372036854775807")));
    VALUES.put("d", cast("DOUBLE", reals));
    VALUES.put("f", cast("FLOAT", reals));
    VALUES.put(
        "p",
        cast(
            "DECIMAL(38,2)",
            List.of(
                "-1.50",
                "0.10",
                "7.00",
                "7.25",
                "7.30",
                "12345678901234567890.00",
                "12345678901234567890.01")));
    VALUES.put(
        "s",
        cast(
            "STRING",
            List.of(
                "",
                "a",
                "a ",
                "a%",
                "ab",
                LONG_PREFIX,
                LONG_PREFIX + "a",
                LONG_PREFIX + "\uFFFD",
                LONG_PREFIX + "😀z",
                "k".repeat(400),
                "\uFFFD",
                "😀".repeat(40))));
    VALUES.put(
        "dt",
        cast(
            "DATE",
            List.of(
                "1500-03-01",
                "1969-12-31",
                "2030-01-01",
                "2030-03-10",
                "2030-11-02",
                "2030-11-03",
                "2030-12-31",
                "2031-01-01")));
    VALUES.put("ts", cast("TIMESTAMP", times.stream().map(time -> time + "Z").toList()));
    VALUES.put("ntz", cast("TIMESTAMP_NTZ", times));
    VALUES.put("b", List.of("false", "true"));
  }

  private final Random random;
  private int ids;

  RandomTable(long seed) {
    random = new Random(seed);
  }

  /** The tuples of one small file. */
  String file() {
    List<Supplier<String>> cells =
        new ArrayList<>(VALUES.values().stream().map(this::narrowRun).toList());
    Supplier<String> field = narrowRun(VALUES.get("i"));
    cells.add(() -> random.nextInt(8) == 0 ? "NULL" : "named_struct('x', " + field.get() + ")");
    return Stream.generate(
            () ->
                cells.stream()
                    .map(Supplier::get)
                    .collect(Collectors.joining(", ", "(" + ids++ + ", ", ")")))
        .limit(1 + random.nextInt(5))
        .collect(Collectors.joining(", "));
  }

  String column() {
    return pick(List.copyOf(VALUES.keySet()));
  }

  String value(String column) {
    return random.nextInt(25) == 0 ? "NULL" : pick(VALUES.get(column));
  }

  String condition(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(5)) {
      case 1 -> "(" + condition(depth - 1) + " AND " + condition(depth - 1) + ")";
      case 2 -> "(" + condition(depth - 1) + " OR " + condition(depth - 1) + ")";
      case 3 -> "(NOT " + condition(depth - 1) + ")";
      default -> "(" + test() + ")";
    };
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String test() {
    String column = column();
    List<String> function = random.nextBoolean() ? List.of(column, column) : pick(FUNCTIONS);
    String term = function.get(0);
    Supplier<String> value = () -> value(function.get(1));
    String not = pick(List.of("", "NOT "));
    return switch (random.nextInt(10)) {
      case 0 -> term + " IS " + not + "NULL";
      case 1 -> term + " " + not + "IN (" + value.get() + ", " + value.get() + ")";
      case 2 -> term + " " + not + "BETWEEN " + value.get() + " AND " + value.get();
      case 3 ->
          "s "
              + not
              + "LIKE '"
              + pick(List.of("a", "a\\%", "a_", "", LONG_PREFIX, LONG_PREFIX + "😀", "😀", "k%z"))
              + pick(List.of("%'", "'"));
      case 4 -> value.get() + pick(List.of(" < ", " >= ", " <=> ")) + term;
      default ->
          term + pick(List.of(" = ", " <> ", " < ", " <= ", " > ", " >= ", " <=> ")) + value.get();
    };
  }

  private Supplier<String> narrowRun(List<String> values) {
    int start = random.nextInt(values.size());
    int length = 1 + random.nextInt(3);
    double nulls = pick(List.of(0.0, 0.0, 0.0, 0.0, 0.3, 0.3, 1.0));
    return () ->
        random.nextDouble() < nulls
            ? "NULL"
            : values.get((start + random.nextInt(length)) % values.size());
  }

  private static List<String> cast(String type, List<String> texts) {
    return texts.stream().map(text -> "CAST('" + text + "' AS " + type + ")").toList();
  }
}
