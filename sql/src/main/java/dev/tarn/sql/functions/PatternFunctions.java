package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.BOOLEAN;
import static dev.tarn.model.types.Primitive.INT;
import static dev.tarn.model.types.Primitive.STRING;
import static dev.tarn.sql.functions.FunctionError.DATATYPE_MISMATCH__VALUE_OUT_OF_RANGE;
import static dev.tarn.sql.functions.FunctionError.INVALID_FORMAT;
import static dev.tarn.sql.functions.FunctionError.INVALID_PARAMETER_VALUE__REGEX_GROUP_INDEX;
import static dev.tarn.sql.functions.FunctionError.INVALID_REGEXP_REPLACE;

import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** LIKE and regular expressions. The executor takes the patterns that mean the same to it. */
final class PatternFunctions {
  private static final List<DataType> TWO = List.of(STRING, STRING);
  private static final List<DataType> TWO_AND_INT = List.of(STRING, STRING, INT);
  private static final ArrayType STRINGS = new ArrayType(STRING);
  private static final String ONE_LINE =
      "NOT regexp_matches($0, '[\\n\\x0B\\r\\x{85}\\x{2028}\\x{2029}]')";
  private static final Pattern LITERAL =
      Pattern.compile("(?:[^\\\\\\[\\](){}*+?|^$.]|\\\\\\p{Punct})++");

  private PatternFunctions() {}

  static void register(Registry table) {
    Routine checkLike =
        table.routines.add(
            "like_pattern", TWO, STRING, a -> checkEscapes(a.text(0), a.text(1).charAt(0)));
    table.add("like", 2, 3, call -> like(call, call.as(0, STRING), call.as(1, STRING), checkLike));
    table.add(
        "ilike",
        2,
        3,
        call ->
            like(
                call,
                call.invoke("lower", call.get(0)),
                call.invoke("lower", call.get(1)),
                checkLike));

    Routine find =
        table.routines.add(
            "rlike", TWO, BOOLEAN, a -> JavaRegex.match(a.text(0), a.text(1), Matcher::find));
    table.overload(
        "rlike regexp regexp_like",
        TWO,
        a ->
            JavaRegex.isPortable(a[1])
                ? find.unless(ONE_LINE, "regexp_matches($0, $1)", a)
                : find.call(a));
    table.java(
        "regexp_count",
        TWO,
        INT,
        a -> JavaRegex.match(a.text(0), a.text(1), m -> (int) m.results().count()));
    table.java(
        "regexp_substr",
        TWO,
        STRING,
        a ->
            JavaRegex.match(
                a.text(0), a.text(1), m -> m.find() && m.end() > m.start() ? m.group() : null));
    table.java(
        "regexp_instr",
        TWO,
        INT,
        a -> JavaRegex.match(a.text(0), a.text(1), m -> m.find() ? m.start() + 1 : 0));

    Routine extract =
        table.routines.add(
            "regexp_extract",
            TWO_AND_INT,
            STRING,
            a ->
                JavaRegex.match(a.text(0), a.text(1), m -> m.find() ? group(m, a.integer(2)) : ""));
    table.add(
        "regexp_extract",
        2,
        3,
        call -> {
          Expr[] a = {call.as(0, STRING), call.as(1, STRING), call.as(2, Expr.of(1))};
          boolean portable =
              JavaRegex.isPortable(a[1])
                  && a[2].value() instanceof Integer group
                  && group >= 0
                  && group <= Math.min(9, matcher(a[1]).groupCount());
          return portable
              ? extract.unless(ONE_LINE, "regexp_extract($0, $1, $2)", a)
              : extract.call(a);
        });
    Routine extractAll =
        table.routines.add(
            "regexp_extract_all",
            TWO_AND_INT,
            STRINGS,
            a ->
                JavaRegex.match(
                    a.text(0),
                    a.text(1),
                    m -> m.results().map(found -> group(found, a.integer(2))).toList()));
    table.add(
        "regexp_extract_all",
        2,
        3,
        call -> extractAll.call(call.as(0, STRING), call.as(1, STRING), call.as(2, Expr.of(1))));

    Routine replace =
        table.routines.add(
            "regexp_replace",
            List.of(STRING, STRING, STRING, INT),
            STRING,
            a -> replace(a.text(0), a.text(1), a.text(2), a.integer(3) - 1));
    table.add("regexp_replace", 3, 4, call -> replace(call, replace));

    Routine split =
        table.routines.add(
            "split", TWO_AND_INT, STRINGS, a -> split(a.text(0), a.text(1), a.integer(2)));
    table.add(
        "split",
        2,
        3,
        call -> {
          Expr regex = call.as(1, STRING);
          return call.size() == 2
                  && regex.value() instanceof String text
                  && LITERAL.matcher(text).matches()
              ? Sql.plain(
                  STRINGS,
                  "string_split($0, $1)",
                  call.as(0, STRING),
                  Expr.of(text.replaceAll("\\\\(.)", "$1")))
              : split.call(call.as(0, STRING), regex, call.as(2, Expr.of(-1)));
        });
  }

  private static Expr like(Call call, Expr value, Expr pattern, Routine check) {
    String escape = call.size() > 2 ? call.constantText(2) : "\\";
    if (escape.length() != 1 || escape.charAt(0) > 127) {
      throw INVALID_FORMAT.with(
          "The escape of LIKE must be one ASCII character, but is '" + escape + "'.");
    }
    if (pattern.value() instanceof String text && !text.contains(escape)) {
      return Sql.plain(BOOLEAN, "($0 LIKE $1)", value, pattern);
    }
    Expr mark = Expr.of(escape);
    return Sql.let(
        value,
        pattern,
        (text, bound) ->
            Sql.unlessNull(
                text,
                Sql.plain(
                    BOOLEAN,
                    "like_escape($0, $1, $2)",
                    text,
                    check.unless("NOT contains($0, $1)", "$0", bound, mark),
                    mark)));
  }

  private static String checkEscapes(String pattern, char escape) {
    for (int at = pattern.indexOf(escape); at >= 0; at = pattern.indexOf(escape, at + 2)) {
      if (at + 1 == pattern.length() || ("_%" + escape).indexOf(pattern.charAt(at + 1)) < 0) {
        throw INVALID_FORMAT.with(
            "In the pattern '"
                + pattern
                + "', the escape character must come before _, % or itself.");
      }
    }
    return pattern;
  }

  private static Matcher matcher(Expr constantRegex) {
    return JavaRegex.pattern(String.valueOf(constantRegex.value())).matcher("");
  }

  private static String group(MatchResult found, int index) {
    if (index < 0 || index > found.groupCount()) {
      throw INVALID_PARAMETER_VALUE__REGEX_GROUP_INDEX.with(
          "The group index must be from 0 to %d, but is %d.".formatted(found.groupCount(), index));
    }
    return Objects.requireNonNullElse(found.group(index), "");
  }

  private static Expr replace(Call call, Routine routine) {
    int position = call.size() > 3 ? call.constantInt(3) : 1;
    if (position < 1) {
      throw DATATYPE_MISMATCH__VALUE_OUT_OF_RANGE.with(
          "The position of `regexp_replace` must be positive.");
    }
    Expr[] a = {call.as(0, STRING), call.as(1, STRING), call.as(2, STRING), Expr.of(position)};
    // The engines step over an empty match differently, and write group references differently.
    boolean portable =
        position == 1
            && JavaRegex.isPortable(a[1])
            && !matcher(a[1]).find()
            && a[2].value() instanceof String text
            && !text.contains("$")
            && !text.contains("\\");
    return portable
        ? routine.unless(ONE_LINE, "regexp_replace($0, $1, $2, 'g')", a)
        : routine.call(a);
  }

  private static String replace(String text, String regex, String replacement, int start) {
    if (start > 0 && start >= text.length()) {
      return text;
    }
    return JavaRegex.match(
        text,
        regex,
        matcher -> {
          StringBuilder result = new StringBuilder();
          try {
            for (matcher.region(start, text.length()); matcher.find(); ) {
              matcher.appendReplacement(result, replacement);
            }
          } catch (IllegalArgumentException | IndexOutOfBoundsException invalid) {
            throw INVALID_REGEXP_REPLACE.with(
                "The replacement '" + replacement + "' is invalid: " + invalid.getMessage() + ".",
                invalid);
          }
          return matcher.appendTail(result).toString();
        });
  }

  private static List<String> split(String text, String regex, int limit) {
    if (!regex.isEmpty() || text.isEmpty()) {
      return JavaRegex.split(text, regex, limit > 0 ? limit : -1);
    }
    List<String> parts = new ArrayList<>();
    for (int at = 0; at < text.length(); ) {
      int end = parts.size() + 1 == limit ? text.length() : text.offsetByCodePoints(at, 1);
      parts.add(text.substring(at, end));
      at = end;
    }
    return parts;
  }
}
