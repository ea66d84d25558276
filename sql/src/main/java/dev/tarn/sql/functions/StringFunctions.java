package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.BINARY;
import static dev.tarn.model.types.Primitive.BOOLEAN;
import static dev.tarn.model.types.Primitive.INT;
import static dev.tarn.model.types.Primitive.LONG;
import static dev.tarn.model.types.Primitive.STRING;
import static dev.tarn.sql.functions.FunctionError.INVALID_ARRAY_INDEX;
import static dev.tarn.sql.functions.FunctionError.INVALID_INDEX_OF_ZERO;

import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Functions that measure, search, cut and join strings. Positions count code points from 1. */
final class StringFunctions {
  private static final List<DataType> TEXT = List.of(STRING);
  private static final List<DataType> TWO = List.of(STRING, STRING);
  private static final List<DataType> THREE = List.of(STRING, STRING, STRING);
  private static final List<DataType> TEXT_INT = List.of(STRING, INT);
  private static final int MAX_MADE_LENGTH = 100_000_000;
  private static final String IS_ASCII = "strlen($0) = length($0)";
  private static final String NOT_NEGATIVE = "CASE WHEN $1 < 0 THEN 0 ELSE $1 END";

  private StringFunctions() {}

  static void register(Registry table) {
    searches(table);
    cuts(table);
    table.sql("length len char_length character_length", TEXT, INT, "length($0)");
    table.sql("length len char_length character_length", List.of(BINARY), INT, "octet_length($0)");
    table.sql("octet_length", TEXT, INT, "strlen($0)");
    table.sql("octet_length", List.of(BINARY), INT, "octet_length($0)");
    table.add(
        "bit_length",
        1,
        1,
        call -> Sql.cast(INT, "$0 * 8", call.invoke("octet_length", call.get(0))));
    table.sql("ascii", TEXT, INT, "ascii($0)");
    table.sql(
        "chr char",
        List.of(LONG),
        STRING,
        "CASE WHEN $0 < 0 THEN '' ELSE chr(CAST($0 % 256 AS INTEGER)) END");
    table.overload("repeat", TEXT_INT, a -> Sql.let(a[0], a[1], StringFunctions::repeat));
    table.add("space", 1, 1, call -> call.invoke("repeat", Expr.of(" "), call.get(0)));
    table.sql("replace", TWO, STRING, "replace($0, $1, '')");
    table.sql("replace", THREE, STRING, "replace($0, $1, $2)");
    table.sql("translate", THREE, STRING, "translate($0, $1, $2)");
    table.add("concat", 0, Registry.MANY, StringFunctions::concat);
    table.add("concat_ws", 1, Registry.MANY, StringFunctions::concatWithSeparator);
    table.add("elt", 2, Registry.MANY, StringFunctions::elt);

    // The executor maps case one character at a time, and reverses by grapheme.
    Routine upper =
        table.routines.add("upper", TEXT, STRING, a -> a.text(0).toUpperCase(Locale.ROOT));
    Routine lower =
        table.routines.add("lower", TEXT, STRING, a -> a.text(0).toLowerCase(Locale.ROOT));
    Routine reverse =
        table.routines.add(
            "reverse", TEXT, STRING, a -> new StringBuilder(a.text(0)).reverse().toString());
    table.overload("upper ucase", TEXT, a -> upper.unless(IS_ASCII, "upper($0)", a));
    table.overload("lower lcase", TEXT, a -> lower.unless(IS_ASCII, "lower($0)", a));
    table.add(
        "reverse",
        1,
        1,
        call ->
            call.type(0) instanceof ArrayType
                ? Sql.of(call.type(0), "list_reverse($0)", call.get(0))
                : reverse.unless(IS_ASCII, "reverse($0)", call.as(0, STRING)));
  }

  private static void searches(Registry table) {
    table.sql("contains", TWO, BOOLEAN, "contains($0, $1)");
    table.sql("startswith", TWO, BOOLEAN, "starts_with($0, $1)");
    table.sql("endswith", TWO, BOOLEAN, "ends_with($0, $1)");
    table.sql("instr", TWO, INT, "instr($0, $1)");
    table.sql("locate position", TWO, INT, "instr($1, $0)");
    table.sql(
        "locate position",
        List.of(STRING, STRING, INT),
        INT,
        """
        CASE WHEN $2 IS NULL THEN 0 WHEN $0 IS NULL OR $1 IS NULL THEN NULL WHEN $2 < 1 THEN 0
        WHEN $0 = '' THEN 1 ELSE coalesce(nullif(instr(substring($1, $2), $0), 0) + $2 - 1, 0) END""");
    table.sql(
        "find_in_set",
        TWO,
        INT,
        "CASE WHEN $0 || $1 IS NOT NULL THEN coalesce(list_position(string_split($1, ','), $0), 0) END");
  }

  private static void cuts(Registry table) {
    Routine bytes =
        table.routines.add(
            "substring",
            List.of(BINARY, INT, INT),
            BINARY,
            a -> {
              int size = a.bytes(0).length;
              long start =
                  a.integer(1) < 0 ? (long) size + a.integer(1) : Math.max(a.integer(1) - 1, 0);
              int from = (int) Math.min(Math.max(start, 0), size);
              return Arrays.copyOfRange(
                  a.bytes(0), from, (int) Math.max(from, Math.min(start + a.integer(2), size)));
            });
    table.add(
        "substring substr",
        2,
        3,
        call -> {
          Expr length = call.as(2, Expr.of(Integer.MAX_VALUE));
          return call.type(0) == BINARY
              ? bytes.call(call.get(0), call.as(1, INT), length)
              : substring(call.as(0, STRING), call.as(1, INT), length);
        });
    table.add("left", 2, 2, call -> call.invoke("substring", call.get(0), Expr.of(1), call.get(1)));
    table.sql("right", TEXT_INT, STRING, "right($0, " + NOT_NEGATIVE + ")");
    table.add("overlay", 3, 4, StringFunctions::overlay);
    for (String name : List.of("trim", "ltrim", "rtrim")) {
      table.overload(name, TEXT, a -> Sql.plain(STRING, name + "($0, ' ')", a));
      table.sql(name, TWO, STRING, name + "($1, $0)");
    }
    table.sql("btrim", TEXT, STRING, "trim($0, ' ')");
    table.sql("btrim", TWO, STRING, "trim($0, $1)");
    table.add(
        "lpad rpad",
        2,
        3,
        call -> {
          String template = "CASE WHEN $2 = '' THEN left($0, %2$s) ELSE %1$s($0, %2$s, $2) END";
          return Sql.of(
              STRING,
              template.formatted(call.name(), NOT_NEGATIVE),
              text(call),
              limited(call.as(1, INT)),
              call.as(2, Expr.of(" ")));
        });
    table.sql(
        "split_part",
        List.of(STRING, STRING, INT),
        STRING,
        "CASE WHEN $0 || $1 IS NULL THEN NULL WHEN $2 = 0 THEN "
            + Sql.raise(INVALID_INDEX_OF_ZERO, "The parts of a string are counted from 1.")
            + " WHEN $1 <> '' OR $2 IS NULL THEN split_part($0, $1, $2)"
            + " WHEN $2 IN (1, -1) THEN $0 ELSE '' END");
    table.java(
        "substring_index",
        List.of(STRING, STRING, INT),
        STRING,
        a -> beforeDelimiter(a.text(0), a.text(1), a.integer(2)));
  }

  private static Expr repeat(Expr text, Expr times) {
    Expr length = limited(Sql.plain(LONG, "(length($0) * $1)", text, times));
    return Sql.plain(STRING, "repeat($0, $1 // greatest(length($0), 1))", text, length);
  }

  private static Expr limited(Expr length) {
    return Sql.limited(length, MAX_MADE_LENGTH, "characters");
  }

  private static Expr text(Call call) {
    if (call.type(0) == BINARY) {
      throw call.unsupported("BINARY values");
    }
    return call.as(0, STRING);
  }

  private static Expr substring(Expr text, Expr position, Expr length) {
    if (position.value() instanceof Integer from
        && from > 0
        && length.value() instanceof Integer count
        && count >= 0) {
      return Sql.plain(STRING, "substring($0, $1, $2)", text, position, length);
    }
    String start = "CASE WHEN $1 < 0 THEN length($0) + $1 WHEN $1 > 0 THEN $1 - 1 ELSE $1 END";
    String template =
        "CASE WHEN $1 IS NOT NULL AND $2 IS NOT NULL THEN"
            + " substring($0, greatest(%1$s, 0) + 1, greatest(least(%1$s, 0) + $2, 0)) END";
    return Sql.of(STRING, template.formatted(start), text, position, length);
  }

  private static Expr overlay(Call call) {
    return Sql.let(
        List.of(text(call), call.as(1, STRING), call.as(2, INT), call.as(3, Expr.of(-1))),
        a -> {
          Expr[] bound = a.toArray(Expr[]::new);
          Expr after = Sql.cast(INT, "$2 + CASE WHEN $3 < 0 THEN length($1) ELSE $3 END", bound);
          Expr head = substring(a.get(0), Expr.of(1), Sql.plain(INT, "($2 - 1)", bound));
          return Sql.plain(
              STRING,
              "($0 || $1 || $2)",
              head,
              a.get(1),
              substring(a.get(0), after, Expr.of(Integer.MAX_VALUE)));
        });
  }

  private static Expr concat(Call call) {
    if (call.size() == 0) {
      return Expr.of("");
    }
    if (call.arguments().stream().anyMatch(argument -> argument.type() instanceof ArrayType)) {
      return ArrayFunctions.concat(call.unified(call.arguments()));
    }
    List<Expr> parts = stringsOrBytes(call, 0);
    return new Expr(parts.get(0).type(), "(" + Sql.join(" || ", parts) + ")");
  }

  private static List<Expr> stringsOrBytes(Call call, int first) {
    boolean bytes = IntStream.range(first, call.size()).allMatch(i -> call.type(i) == BINARY);
    return IntStream.range(first, call.size())
        .mapToObj(i -> call.as(i, bytes ? BINARY : STRING))
        .toList();
  }

  private static Expr concatWithSeparator(Call call) {
    List<Expr> arguments = new ArrayList<>(List.of(call.as(0, STRING), Expr.of(STRING, null)));
    for (int i = 1; i < call.size(); i++) {
      arguments.add(call.as(i, call.type(i) instanceof ArrayType ? new ArrayType(STRING) : STRING));
    }
    return Sql.call(STRING, "concat_ws", arguments);
  }

  private static Expr elt(Call call) {
    List<Expr> choices = stringsOrBytes(call, 1);
    DataType type = choices.get(0).type();
    String template =
        "CASE WHEN $0 < 1 OR $0 > len($1) THEN "
            + Sql.raise(INVALID_ARRAY_INDEX, "The index $0 of `elt` is out of bounds.")
            + " ELSE list_extract($1, $0) END";
    return Sql.of(
        type, template, call.as(0, INT), Sql.call(new ArrayType(type), "list_value", choices));
  }

  private static String beforeDelimiter(String text, String delimiter, int count) {
    if (delimiter.isEmpty() || count == 0) {
      return "";
    }
    int at = count > 0 ? -1 : text.length();
    for (long left = Math.abs((long) count); left > 0; left--) {
      at = count > 0 ? text.indexOf(delimiter, at + 1) : text.lastIndexOf(delimiter, at - 1);
      if (at < 0) {
        return text;
      }
    }
    return count > 0 ? text.substring(0, at) : text.substring(at + delimiter.length());
  }
}
