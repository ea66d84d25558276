package dev.tarn.operations.workload;

import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Primitive;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;

/**
 * Finds, by bisection, the range of a column in which a comparison of some function of it can hold:
 * {@code year(day) = 2026} holds from 1 January to 31 December.
 */
final class MatchingRange {
  private static final LocalDateTime EARLIEST = LocalDateTime.of(1, 1, 1, 0, 0);
  private static final LocalDateTime LATEST = LocalDateTime.of(9999, 1, 1, 0, 0);
  private static final long FAR = Long.MAX_VALUE / 2;
  private static final int MOST_DIGITS = 18;

  private MatchingRange() {}

  /** A type's values in their order, numbered from {@code first} to {@code last}. */
  private record Line(long first, long last, LongFunction<Object> value) {}

  /** A bound is null where the range is open. */
  static ColumnRange of(Predicate.Compare compare, DataType type) {
    Line line = line(type);
    long low = firstWhere(line, at -> compare.mayMatch(column -> between(line, line.first(), at)));
    long past = firstWhere(line, at -> !compare.mayMatch(column -> between(line, at, line.last())));
    return new ColumnRange(
        low == line.first() || low > line.last() ? null : line.value().apply(low),
        past == line.first() || past > line.last() ? null : line.value().apply(past - 1),
        false,
        true);
  }

  private static ColumnRange between(Line line, long from, long to) {
    return new ColumnRange(line.value().apply(from), line.value().apply(to), false, true);
  }

  private static long firstWhere(Line line, LongPredicate holds) {
    long low = line.first();
    long high = line.last() + 1;
    while (low < high) {
      long middle = (low & high) + ((low ^ high) >> 1);
      if (holds.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  private static Line line(DataType type) {
    if (type instanceof DecimalType decimal) {
      long most =
          BigInteger.TEN.pow(Math.min(MOST_DIGITS, decimal.precision())).longValueExact() - 1;
      return new Line(-most, most, at -> BigDecimal.valueOf(at, decimal.scale()));
    }
    long micros = ChronoUnit.MICROS.between(EARLIEST, LATEST);
    long floats = Float.floatToIntBits(Float.MAX_VALUE);
    long doubles = Double.doubleToLongBits(Double.MAX_VALUE);
    return switch ((Primitive) type) {
      case BYTE -> new Line(Byte.MIN_VALUE, Byte.MAX_VALUE, at -> (byte) at);
      case SHORT -> new Line(Short.MIN_VALUE, Short.MAX_VALUE, at -> (short) at);
      case INT -> new Line(Integer.MIN_VALUE, Integer.MAX_VALUE, at -> (int) at);
      case FLOAT ->
          new Line(
              -floats, floats, at -> Long.signum(at) * Float.intBitsToFloat((int) Math.abs(at)));
      case DOUBLE ->
          new Line(
              -doubles, doubles, at -> Long.signum(at) * Double.longBitsToDouble(Math.abs(at)));
      case DATE ->
          new Line(
              0,
              ChronoUnit.DAYS.between(EARLIEST, LATEST),
              at -> EARLIEST.toLocalDate().plusDays(at));
      case TIMESTAMP_NTZ -> new Line(0, micros, at -> EARLIEST.plus(at, ChronoUnit.MICROS));
      case TIMESTAMP ->
          new Line(0, micros, at -> EARLIEST.plus(at, ChronoUnit.MICROS).toInstant(ZoneOffset.UTC));
      default -> new Line(-FAR, FAR, at -> at);
    };
  }
}
