package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.BOOLEAN;
import static dev.tarn.model.types.Primitive.BYTE;
import static dev.tarn.model.types.Primitive.DOUBLE;
import static dev.tarn.model.types.Primitive.FLOAT;
import static dev.tarn.model.types.Primitive.INT;
import static dev.tarn.model.types.Primitive.LONG;
import static dev.tarn.model.types.Primitive.SHORT;
import static dev.tarn.model.types.Primitive.STRING;
import static dev.tarn.model.types.Primitive.VOID;
import static dev.tarn.sql.functions.FunctionError.INVALID_FORMAT;
import static dev.tarn.sql.functions.FunctionError.INVALID_PARAMETER_VALUE;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DecimalType;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Functions that spell values out, or compare spellings. */
final class TextFormats {
  private static final Pattern HUGE_WIDTH = Pattern.compile("%[^a-zA-Z%]*\\d{6}");
  private static final int MAX_DECIMALS = 340;
  private static final long MAX_EDIT_CELLS = 100_000_000;
  private static final String SOUNDEX_CODES = "01230127022455012623017202";

  private TextFormats() {}

  static void register(Registry table) {
    table.java("initcap", List.of(STRING), STRING, a -> capitalise(a.text(0)));
    table.java("soundex", List.of(STRING), STRING, a -> soundex(a.text(0)));
    table.java("levenshtein", List.of(STRING, STRING), INT, a -> distance(a.text(0), a.text(1)));
    table.java(
        "levenshtein",
        List.of(STRING, STRING, INT),
        INT,
        a -> {
          int distance = distance(a.text(0), a.text(1));
          return distance > a.integer(2) ? -1 : distance;
        });

    Routine mask =
        table.routines.add(
            "mask",
            List.of(STRING, new ArrayType(STRING)),
            STRING,
            a -> mask(a.text(0), (List<?>) a.get(1)));
    table.add(
        "mask",
        1,
        5,
        call -> {
          List<Expr> marks =
              List.of(
                  call.as(1, Expr.of("X")),
                  call.as(2, Expr.of("x")),
                  call.as(3, Expr.of("n")),
                  call.as(4, Expr.of(STRING, null)));
          return mask.call(call.as(0, STRING), ArrayFunctions.array(STRING, marks));
        });

    Routine format =
        table.routines.add(
            "format",
            List.of(STRING, STRING, new ArrayType(STRING)),
            STRING,
            a -> format(a.text(0), a.text(1), (List<?>) a.get(2)));
    table.add(
        "format_string printf",
        1,
        Registry.MANY,
        call -> {
          StringBuilder kinds = new StringBuilder();
          List<Expr> texts = new ArrayList<>();
          for (int i = 1; i < call.size(); i++) {
            kinds.append(kind(call, i));
            texts.add(call.as(i, STRING));
          }
          return format.call(
              call.as(0, STRING), Expr.of(kinds.toString()), ArrayFunctions.array(STRING, texts));
        });

    Routine number =
        table.routines.add(
            "format_number",
            List.of(STRING, BOOLEAN, STRING),
            STRING,
            a -> number(a.text(0), a.flag(1), a.text(2)));
    table.add(
        "format_number",
        2,
        2,
        call -> {
          Expr value = call.numeric(0);
          boolean floating = value.type().isFloating();
          Expr pattern =
              call.type(1) == STRING
                  ? call.get(1)
                  : Sql.of(
                      STRING,
                      "CASE WHEN $0 = 0 THEN '#,##0' WHEN $0 > 0 THEN '#,##0.' || repeat('0', least($0, "
                          + MAX_DECIMALS
                          + ")) END",
                      call.as(1, INT));
          return number.call(
              call.cast(floating ? call.cast(value, DOUBLE) : value, STRING),
              Expr.of(BOOLEAN, floating),
              pattern);
        });
  }

  /** One letter for the Java class that an argument must have again when it is formatted. */
  private static char kind(Call call, int position) {
    if (call.type(position) instanceof DecimalType) {
      return 'M';
    }
    int index =
        List.of(STRING, VOID, BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE)
            .indexOf(call.type(position));
    if (index < 0) {
      throw call.unsupported(Coercion.display(call.type(position)) + " values");
    }
    return "TTZBSIJFD".charAt(index);
  }

  private static String format(String format, String kinds, List<?> texts) {
    if (HUGE_WIDTH.matcher(format).find()) {
      throw GeneralError.LIMIT_EXCEEDED.with("A width in a format may have at most five digits.");
    }
    Object[] values = new Object[texts.size()];
    for (int i = 0; i < values.length; i++) {
      if (texts.get(i) instanceof String text) {
        values[i] =
            switch (kinds.charAt(i)) {
              case 'Z' -> Boolean.valueOf(text);
              case 'B' -> Byte.valueOf(text);
              case 'S' -> Short.valueOf(text);
              case 'I' -> Integer.valueOf(text);
              case 'J' -> Long.valueOf(text);
              case 'F' -> Float.valueOf(text);
              case 'D' -> Double.valueOf(text);
              case 'M' -> new BigDecimal(text);
              default -> text;
            };
      }
    }
    try {
      return String.format(Locale.US, format, values);
    } catch (IllegalFormatException invalid) {
      throw INVALID_FORMAT.with(
          "The format '" + format + "' does not fit its arguments: " + invalid.getMessage(),
          invalid);
    }
  }

  private static String number(String value, boolean floating, String pattern) {
    try {
      DecimalFormat format =
          new DecimalFormat(
              pattern.isEmpty() ? "#,##0" : pattern, DecimalFormatSymbols.getInstance(Locale.US));
      return format.format(floating ? (Object) Double.valueOf(value) : new BigDecimal(value));
    } catch (IllegalArgumentException invalid) {
      throw INVALID_FORMAT.with("The number format '" + pattern + "' is invalid.", invalid);
    }
  }

  private static String capitalise(String text) {
    StringJoiner words = new StringJoiner(" ");
    for (String word : text.split(" ", -1)) {
      String first = word.isEmpty() ? "" : Character.toString(word.codePointAt(0));
      String upper = first.toUpperCase(Locale.ROOT);
      // A letter such as ß becomes several, of which only the first is a capital.
      String title =
          upper.length() > first.length()
              ? upper.charAt(0) + upper.substring(1).toLowerCase(Locale.ROOT)
              : first.isEmpty()
                  ? ""
                  : Character.toString(Character.toTitleCase(first.codePointAt(0)));
      words.add(
          title + word.toLowerCase(Locale.ROOT).substring(first.toLowerCase(Locale.ROOT).length()));
    }
    return words.toString();
  }

  private static String mask(String text, List<?> marks) {
    if (marks.stream().anyMatch(mark -> mark instanceof String given && given.length() != 1)) {
      throw INVALID_PARAMETER_VALUE.with("Each mark of `mask` must be one character or NULL.");
    }
    StringBuilder masked = new StringBuilder();
    text.codePoints()
        .forEach(
            point -> {
              int kind =
                  Character.isUpperCase(point)
                      ? 0
                      : Character.isLowerCase(point) ? 1 : Character.isDigit(point) ? 2 : 3;
              masked.append(
                  marks.get(kind) instanceof String mark ? mark : Character.toString(point));
            });
    return masked.toString();
  }

  private static String soundex(String text) {
    if (text.isEmpty() || letter(text.charAt(0)) < 0) {
      return text;
    }
    StringBuilder code = new StringBuilder().append((char) ('A' + letter(text.charAt(0))));
    char last = SOUNDEX_CODES.charAt(letter(text.charAt(0)));
    for (int i = 1; i < text.length() && code.length() < 4; i++) {
      char digit = letter(text.charAt(i)) < 0 ? '0' : SOUNDEX_CODES.charAt(letter(text.charAt(i)));
      // H and W, coded 7, do not part two like sounds.
      if (digit != '7') {
        if (digit != '0' && digit != last) {
          code.append(digit);
        }
        last = digit;
      }
    }
    return code + "0".repeat(4 - code.length());
  }

  private static int letter(char character) {
    return character < 128 && Character.isLetter(character)
        ? Character.toUpperCase(character) - 'A'
        : -1;
  }

  private static int distance(String from, String to) {
    int[] left = from.codePoints().toArray();
    int[] right = to.codePoints().toArray();
    if ((long) left.length * right.length > MAX_EDIT_CELLS) {
      throw GeneralError.LIMIT_EXCEEDED.with(
          "The lengths of two strings for `levenshtein` may multiply to at most "
              + MAX_EDIT_CELLS
              + ".");
    }
    int[] costs = IntStream.rangeClosed(0, right.length).toArray();
    for (int i = 0; i < left.length; i++) {
      int diagonal = costs[0];
      costs[0] = i + 1;
      for (int j = 0; j < right.length; j++) {
        int replace = diagonal + (left[i] == right[j] ? 0 : 1);
        diagonal = costs[j + 1];
        costs[j + 1] = Math.min(replace, Math.min(costs[j], costs[j + 1]) + 1);
      }
    }
    return costs[right.length];
  }
}
