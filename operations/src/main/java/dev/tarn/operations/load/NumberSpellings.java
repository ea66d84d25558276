package dev.tarn.operations.load;

import dev.tarn.model.names.Names;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Primitive;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ways in which people write numbers. */
final class NumberSpellings {
  private static final String SIGN = "[-+−]?";
  private static final String EXPONENT = "([eE][-+]?\\d{1,3})?";
  private static final String NOT_FINITE = "|NaN|nan|[-+]?(inf|Inf|Infinity)";
  private static final String CURRENCY = "[$€£¥]";
  // A double holds every whole number of 15 digits.
  private static final String WHOLE = "(0|[1-9]\\d{0,14})";
  private static final String POINT_OPTION = "decimalSeparator => '.'";
  private static final String COMMA_OPTION = "decimalSeparator => ','";

  private final @Nullable String separator;
  private final String delimiter;

  /** The delimiter of the fields says which marks to doubt. */
  NumberSpellings(ReadOptions options, String delimiter) {
    this.separator = options.choice(ReadOption.DECIMAL_SEPARATOR, ".", ",");
    this.delimiter = delimiter;
  }

  /** The readings of a column of unknown type, most likely first. */
  List<Spelling> inferred(String column) {
    List<Spelling> found = new ArrayList<>();
    found.add(number(Primitive.LONG, "[-−]?(0|[1-9]\\d{0,17})|\\+(0|[1-9]\\d{0,5})", '.'));
    found.add(number(Primitive.LONG, "[-−]?(0|[1-9]\\d{0,18})", '.'));
    found.add(number(new DecimalType(38, 0), "[-−]?(0|[1-9]\\d{0,37})", '.'));
    // Codes and telephone numbers, which would lose their leading zeros or plus.
    found.add(Spelling.cast(Primitive.STRING, "\\+?\\d+"));
    for (char mark : marks()) {
      String fraction = "[" + mark + "]\\d+";
      String grouped = "(" + WHOLE + "|" + groups(mark) + ")";
      String plain = "(%s(%s)?|%s)%s".formatted(WHOLE, fraction, fraction, EXPONENT);
      String spaced = "[1-9]\\d{0,2}([ \u00a0\u202f]\\d{3}){1,4}" + fraction;
      Spelling ungrouped = number(Primitive.DOUBLE, SIGN + plain + NOT_FINITE, mark);
      found.add(mark == '.' && !delimiter.equals(";") ? ungrouped : doubted(ungrouped, mark));
      found.add(doubted(number(Primitive.LONG, SIGN + grouped, mark), mark));
      String any = "%s(%s(%s)?|%s)".formatted(SIGN, grouped, fraction, spaced);
      found.add(doubted(number(Primitive.DOUBLE, any, mark), mark));
    }
    String hint = "schemaHints => '%s DOUBLE'".formatted(Names.quoteIfNeeded(column));
    String number = "(0|[1-9]\\d{0,14})([.,]\\d{3}){0,4}([.,]\\d+)?";
    // Never read this way: it only shows that the column is worth a question.
    found.add(
        Spelling.of(Primitive.DOUBLE, SIGN + number + "|" + amount(number), text -> "0")
            .onlyIfPickedBy(hint));
    return found;
  }

  /** The readings of a column that is known to hold numbers. */
  List<Spelling> declared(DataType type) {
    List<Spelling> found = new ArrayList<>(List.of(number(type, SIGN + "\\d+", '.')));
    for (char mark : marks()) {
      String option = separator != null ? null : mark == '.' ? POINT_OPTION : COMMA_OPTION;
      String digits = "(\\d+([%c]\\d*)?|[%c]\\d+)".formatted(mark, mark);
      String grouped = "(%s|%s([%c]\\d+)?)".formatted(digits, groups(mark), mark);
      Spelling plain = number(type, SIGN + digits + EXPONENT + NOT_FINITE, mark);
      found.add(mark == '.' && !delimiter.equals(";") ? plain : plain.pickedBy(option));
      found.add(
          Spelling.of(
                  type,
                  SIGN + grouped + "|" + amount(grouped),
                  text -> convert(amountDigits(text, mark), type))
              .pickedBy(option));
    }
    return found;
  }

  private List<Character> marks() {
    return separator == null ? List.of('.', ',') : List.of(separator.charAt(0));
  }

  private Spelling doubted(Spelling spelling, char mark) {
    if (separator != null) {
      return spelling;
    }
    if (mark == '.') {
      return spelling.pickedBy(POINT_OPTION);
    }
    // Between commas, "1,2" is as likely a list.
    return delimiter.equals(",")
        ? spelling.onlyIfPickedBy(COMMA_OPTION)
        : spelling.pickedBy(COMMA_OPTION);
  }

  private static String groups(char mark) {
    return "[1-9]\\d{0,2}([" + (mark == '.' ? ',' : '.') + "]\\d{3}){1,4}";
  }

  /** With a currency's sign, or negative as accountants write it. */
  private static String amount(String number) {
    return "(-?C ?|C ?-)N|-?N ?C|\\(C?N\\)|N-".replace("C", CURRENCY).replace("N", number);
  }

  private static String amountDigits(String text, char mark) {
    return ("CASE WHEN regexp_matches(%s, '[-−(]') THEN '-' ELSE '' END"
            + " || replace(regexp_replace(%s, '[^0-9%c]', '', 'g'), ',', '.')")
        .formatted(text, text, mark);
  }

  private static Spelling number(DataType type, String shape, char mark) {
    // translate drops the characters that have no counterpart.
    String marks = mark == '.' ? "−., \u00a0\u202f" : "−,. \u00a0\u202f";
    return Spelling.of(
        type,
        shape,
        text ->
            convert(
                mark == '.'
                    ? "CASE WHEN TRY_CAST(%s AS DOUBLE) IS NULL THEN translate(%s, '%s', '-.') ELSE %s END"
                        .formatted(text, text, marks, text)
                    : "translate(%s, '%s', '-.')".formatted(text, marks),
                type));
  }

  /** The executor's cast would round a fraction to a whole number, and overflow to infinity. */
  static String convert(String digits, DataType type) {
    String value = Spelling.tryCast(digits, type);
    if (type.isIntegral()) {
      return "CASE WHEN TRY_CAST(%s AS DOUBLE) %% 1 = 0 THEN %s END".formatted(digits, value);
    }
    return type.isFloating()
        ? "CASE WHEN isfinite(%s) OR NOT regexp_matches(%s, '\\d') THEN %s END"
            .formatted(value, digits, value)
        : value;
  }
}
