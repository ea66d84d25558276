package dev.tarn.benchmarks;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Seeded rows and expressions over one shape of table. Values come from small sets, so that joins
 * match and groups fill. No expression can fail, and every double is exact in any order of adding.
 */
final class RandomSql {
  /** A column, and the type of an expression. */
  enum Kind {
    WHOLE("k", "INT"),
    REAL("d", "DOUBLE"),
    MONEY("m", "DECIMAL(9,2)"),
    TEXT("s", "STRING"),
    DAY("day", "DATE"),
    TIME("ts", "TIMESTAMP");

    final String column;
    final String type;

    Kind(String column, String type) {
      this.column = column;
      this.type = type;
    }
  }

  static final String COLUMNS =
      "id INT, "
          + Stream.of(Kind.values())
              .map(kind -> kind.column + " " + kind.type)
              .collect(Collectors.joining(", "));
  static final String NAMES =
      "id, " + Stream.of(Kind.values()).map(kind -> kind.column).collect(Collectors.joining(", "));

  /**
   * A kind in braces stands for an expression; X for one of the form's own kind, C for a constant
   * of it, and P for a predicate.
   */
  private static final Map<Kind, List<String>> FORMS =
      Map.of(
          Kind.WHOLE,
          List.of(
              "({WHOLE} + {WHOLE})",
              "({WHOLE} - 2)",
              "({WHOLE} % 3)",
              "pmod({WHOLE}, 4)",
              "(- {WHOLE})",
              "abs({WHOLE})",
              "length({TEXT})",
              "month({DAY})",
              "dayofweek({DAY})",
              "hour({TIME})",
              "datediff({DAY}, {DAY})",
              "CAST({REAL} AS INT)",
              "instr({TEXT}, 'b')",
              "CAST({P} AS INT)"),
          Kind.REAL,
          List.of(
              "({REAL} + {REAL})",
              "({WHOLE} / 4)",
              "abs({REAL} - 1)",
              "round({REAL})",
              "CAST({WHOLE} AS DOUBLE)"),
          Kind.MONEY,
          List.of(
              "CAST({MONEY} + {MONEY} AS DECIMAL(9,2))",
              "try_cast({MONEY} * 1.5 AS DECIMAL(9,2))",
              "CAST({MONEY} / 7 AS DECIMAL(9,2))",
              "CAST({WHOLE} AS DECIMAL(9,2))",
              "CAST(round({MONEY}, 1) AS DECIMAL(9,2))"),
          Kind.TEXT,
          List.of(
              "upper({TEXT})",
              "({TEXT} || {TEXT})",
              "substr({TEXT}, 2)",
              "left({TEXT}, 1)",
              "trim({TEXT})",
              "CAST({WHOLE} AS STRING)",
              "date_format({TIME}, 'yyyy-MM')",
              "concat_ws('-', {TEXT}, {DAY})"),
          Kind.DAY,
          List.of(
              "date_add({DAY}, {WHOLE})",
              "({DAY} + INTERVAL 1 MONTH)",
              "({DAY} - 3)",
              "trunc({DAY}, 'MM')",
              "CAST({TIME} AS DATE)",
              "last_day({DAY})"),
          Kind.TIME,
          List.of(
              "({TIME} + INTERVAL 5 HOURS)",
              "date_trunc('DAY', {TIME})",
              "CAST({DAY} AS TIMESTAMP)"));

  private static final List<String> FORMS_OF_ANY_KIND =
      List.of(
          "coalesce({X}, {X})",
          "nullif({X}, {X})",
          "CASE WHEN {P} THEN {X} ELSE {X} END",
          "CASE WHEN {P} THEN {X} END",
          "CASE {WHOLE} WHEN 1 THEN {X} WHEN 2 THEN {X} END",
          "greatest({X}, {X})");
  private static final List<String> TESTS =
      List.of(
          "{X} = {C}",
          "{X} <> {C}",
          "{X} < {C}",
          "{X} >= {C}",
          "{X} > {X}",
          "{X} <=> {X}",
          "{X} IS NULL",
          "{X} IS NOT NULL",
          "{X} IN ({C}, {C}, {C})",
          "{X} NOT IN ({C}, {C})",
          "{X} BETWEEN {C} AND {C}",
          "{TEXT} LIKE 'a%'",
          "{TEXT} RLIKE '[bé]$'",
          "{WHOLE} <= 2.5",
          "{MONEY} > {WHOLE}",
          "{REAL} < {WHOLE}",
          "{TIME} >= {DAY}",
          "{DAY} > '2031-02-01'");
  private static final List<String> CONNECTIVES =
      List.of("{P} AND {P}", "{P} OR {P}", "{P} OR {P}", "NOT {P}");
  private static final Pattern SLOT = Pattern.compile("\\{(\\w+)}");

  private final Random random;

  RandomSql(long seed) {
    random = new Random(seed);
  }

  /** The seed of a run: {@code -Dtarn.seed}, or else always the same. */
  static long seed() {
    return Long.getLong("tarn.seed", 1);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  @SafeVarargs
  final <T> T pick(T... choices) {
    return choices[below(choices.length)];
  }

  <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  Kind kind() {
    return pick(Kind.values());
  }

  /** A query for rows with these ids. */
  String rows(IntStream ids) {
    String tuples =
        ids.mapToObj(
                id ->
                    "("
                        + id
                        + Stream.of(Kind.values())
                            .map(kind -> ", " + constant(kind))
                            .collect(Collectors.joining())
                        + ")")
            .collect(Collectors.joining(", "));
    return "SELECT * FROM VALUES " + tuples + " AS v(" + NAMES + ")";
  }

  String constant(Kind kind) {
    String value =
        switch (kind) {
          case WHOLE -> String.valueOf(below(9) - 2);
          case REAL -> String.valueOf((below(17) - 6) / 4.0);
          case MONEY -> BigDecimal.valueOf(below(12) * 115L - 300, 2).toPlainString();
          case TEXT -> pick("''", "'a'", "'a '", "'ab'", "'B'", "'bé'", "'日本'", "'7'", "'a/b%'");
          case DAY -> "'" + LocalDate.of(2031, 1, 28).plusDays(below(8) * 3L) + "'";
          case TIME ->
              "'"
                  + Instant.parse("2031-01-31T20:00:00Z")
                      .plus(below(8) * 9_000_000_250L, ChronoUnit.MICROS)
                  + "'";
        };
    return "CAST(" + (below(8) == 0 ? "NULL" : value) + " AS " + kind.type + ")";
  }

  /** An expression over the tables with these aliases. */
  String expression(Kind kind, String... tables) {
    return expression(kind, 2, tables);
  }

  String predicate(String... tables) {
    return predicate(2, tables);
  }

  private String expression(Kind kind, int depth, String... tables) {
    if (depth <= 0 || below(5) < 2) {
      return pick(tables) + "." + kind.column;
    }
    return fill(pick(below(4) == 0 ? FORMS_OF_ANY_KIND : FORMS.get(kind)), kind, depth - 1, tables);
  }

  private String predicate(int depth, String... tables) {
    return "("
        + fill(pick(depth > 0 && below(3) == 0 ? CONNECTIVES : TESTS), kind(), depth - 1, tables)
        + ")";
  }

  private String fill(String form, Kind kind, int depth, String... tables) {
    return SLOT.matcher(form)
        .replaceAll(
            slot ->
                Matcher.quoteReplacement(
                    switch (slot.group(1)) {
                      case "P" -> predicate(depth, tables);
                      case "C" -> constant(kind);
                      case "X" -> expression(kind, depth, tables);
                      default -> expression(Kind.valueOf(slot.group(1)), depth, tables);
                    }));
  }
}
