package dev.tarn.sql.parser;

import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.TypedValue;
import dev.tarn.sql.syntax.Position;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what follows the word INTERVAL. */
final class IntervalParser {
  private static final Pattern CLOCK_FORM =
      Pattern.compile("([+-]?)(\\d+(?:[- :]\\d+)*(?:\\.\\d+)?)");

  /** A unit and its length: in months up to MONTH, in microseconds after it. */
  private enum Unit {
    YEAR(12),
    MONTH(1),
    WEEK(604_800_000_000L),
    DAY(86_400_000_000L),
    HOUR(3_600_000_000L),
    MINUTE(60_000_000L),
    SECOND(1_000_000L),
    MILLISECOND(1000),
    MICROSECOND(1);

    private final BigDecimal length;

    Unit(long length) {
      this.length = BigDecimal.valueOf(length);
    }

    Primitive type() {
      return compareTo(MONTH) <= 0 ? Primitive.YEAR_MONTH_INTERVAL : Primitive.DAY_TIME_INTERVAL;
    }
  }

  private IntervalParser() {}

  static DataType type(Tokens tokens) {
    Unit unit = unit(tokens);
    if (tokens.accept("TO")) {
      unit(tokens);
    }
    return unit.type();
  }

  static boolean atAmount(Tokens tokens) {
    int sign = tokens.at("-") || tokens.at("+") ? 1 : 0;
    Token.Kind kind = tokens.peek(sign).kind();
    return (kind == Token.Kind.NUMBER || kind == Token.Kind.STRING)
        && find(tokens.peek(sign + 1)).isPresent();
  }

  static TypedValue literal(Tokens tokens) {
    Position position = tokens.peek().position();
    try {
      if (tokens.atString() && !atAmount(tokens)) {
        Tokens inner = new Tokens(tokens.string());
        inner.accept("INTERVAL");
        TypedValue value = amounts(inner, position);
        inner.expectEnd();
        return value;
      }
      return amounts(tokens, position);
    } catch (ArithmeticException | NumberFormatException e) {
      throw SyntaxError.INVALID_TYPED_LITERAL.with(
          "The interval" + position.suffix() + " is malformed or too large.", e);
    }
  }

  private static TypedValue amounts(Tokens tokens, Position position) {
    Set<Primitive> types = new HashSet<>();
    BigDecimal total = BigDecimal.ZERO;
    do {
      boolean negative = tokens.accept("-");
      tokens.accept("+");
      String amount = tokens.next().text().strip();
      Unit unit = unit(tokens);
      types.add(unit.type());
      BigDecimal size = size(amount, unit, tokens.accept("TO") ? unit(tokens) : unit);
      total = total.add(negative ? size.negate() : size);
    } while (atAmount(tokens));
    if (types.size() > 1) {
      throw SyntaxError.INVALID_TYPED_LITERAL.with(
          "The interval" + position.suffix() + " mixes years or months with smaller units.");
    }
    return types.contains(Primitive.YEAR_MONTH_INTERVAL)
        ? new TypedValue(Primitive.YEAR_MONTH_INTERVAL, Period.ofMonths(total.intValueExact()))
        : new TypedValue(
            Primitive.DAY_TIME_INTERVAL,
            Duration.of(total.toBigInteger().longValueExact(), ChronoUnit.MICROS));
  }

  /** The size of {@code '3'} DAY or of {@code '3 04:05'} DAY TO MINUTE. */
  private static BigDecimal size(String amount, Unit first, Unit last) {
    Matcher form = CLOCK_FORM.matcher(amount);
    if (!form.matches()
        || first.type() != last.type()
        || (amount.contains(".") && last != Unit.SECOND)) {
      throw new NumberFormatException(amount);
    }
    String[] parts = form.group(2).split("[- :]", -1);
    if (parts.length != last.ordinal() - first.ordinal() + 1) {
      throw new NumberFormatException(amount);
    }
    BigDecimal size = BigDecimal.ZERO;
    for (int i = 0; i < parts.length; i++) {
      BigDecimal part =
          new BigDecimal(parts[i]).multiply(Unit.values()[first.ordinal() + i].length);
      if (i > 0 && part.compareTo(Unit.values()[first.ordinal() + i - 1].length) >= 0) {
        throw new NumberFormatException(amount);
      }
      size = size.add(part);
    }
    return form.group(1).equals("-") ? size.negate() : size;
  }

  private static Unit unit(Tokens tokens) {
    Unit unit = find(tokens.peek()).orElseThrow(() -> tokens.expected("a unit such as DAYS"));
    tokens.next();
    return unit;
  }

  private static Optional<Unit> find(Token token) {
    return Arrays.stream(Unit.values())
        .filter(unit -> token.is(unit.name()) || token.is(unit.name() + "S"))
        .findFirst();
  }
}
