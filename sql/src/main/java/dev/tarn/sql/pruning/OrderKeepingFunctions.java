package dev.tarn.sql.pruning;

import dev.tarn.model.predicates.OrderKeeping;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.TypedValue;
import dev.tarn.sql.algebra.Signature;
import dev.tarn.sql.functions.Expr;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The casts and functions through which a column's bounds can be carried. */
final class OrderKeepingFunctions {
  private OrderKeepingFunctions() {}

  /** For a function whose first argument alone varies; null if it may not keep the order. */
  static @Nullable OrderKeeping of(Signature call, ZoneId zone) {
    DataType from = call.arguments().get(0).type();
    DataType to = call.type();
    List<@Nullable Object> constants = new ArrayList<>();
    for (Expr argument : call.arguments().subList(1, call.arguments().size())) {
      TypedValue constant = argument.constant();
      if (constant == null || constant.value() == null) {
        return null;
      }
      constants.add(constant.value());
    }
    Object second = constants.isEmpty() ? null : constants.get(0);
    if (from.isDatetime()) {
      UnaryOperator<LocalDateTime> change =
          onWallClock(call.function(), from, second, constants.size());
      boolean year = call.function().equals("year");
      return change == null || !(to.isDatetime() || year)
          ? null
          : new WallClockStep(change, to, zone);
    }
    if (call.function().equals("cast") && from.isNumeric() && to.isNumeric()) {
      return new NumericCast(to);
    }
    if (from == Primitive.STRING) {
      boolean left = call.function().equals("left");
      boolean substring =
          Set.of("substr", "substring").contains(call.function())
              && constants.size() == 2
              && Integer.valueOf(1).equals(second);
      if ((left || substring)
          && constants.get(constants.size() - 1) instanceof Integer length
          && length >= 0) {
        return bound -> prefix((String) bound, length);
      }
    }
    return null;
  }

  private static String prefix(String text, int length) {
    return text.substring(
        0, text.offsetByCodePoints(0, Math.min(length, text.codePointCount(0, text.length()))));
  }

  private static @Nullable UnaryOperator<LocalDateTime> onWallClock(
      String function, DataType from, @Nullable Object second, int constants) {
    if (constants == 0) {
      return Set.of("cast", "to_date", "date", "timestamp", "to_timestamp", "year")
              .contains(function)
          ? UnaryOperator.identity()
          : null;
    }
    if (function.equals("trunc") && second instanceof String unit) {
      return truncation(unit, false);
    }
    int sign =
        Set.of("+", "date_add", "dateadd").contains(function)
            ? 1
            : Set.of("-", "date_sub").contains(function) ? -1 : 0;
    if (sign != 0 && second instanceof Integer days) {
      return time -> time.plusDays((long) sign * days);
    }
    if (sign != 0 && second instanceof Duration length) {
      return time -> time.plus(length.multipliedBy(sign));
    }
    // Adding months keeps the order of dates, but not of times: 30 and 31 January both give 28
    // February.
    return sign != 0 && second instanceof Period months && from == Primitive.DATE
        ? time -> time.plusMonths(sign * months.toTotalMonths())
        : null;
  }

  /** {@code date_trunc(unit, column)}, whose column comes second. */
  static @Nullable OrderKeeping dateTrunc(Signature call, ZoneId zone) {
    TypedValue unit =
        call.function().equals("date_trunc") ? call.arguments().get(0).constant() : null;
    UnaryOperator<LocalDateTime> change =
        unit != null
                && unit.value() instanceof String name
                && call.arguments().get(1).type().isDatetime()
            ? truncation(name, true)
            : null;
    return change == null ? null : new WallClockStep(change, call.type(), zone);
  }

  private static @Nullable UnaryOperator<LocalDateTime> truncation(
      String unit, boolean belowWeeks) {
    UnaryOperator<LocalDateTime> day = time -> time.truncatedTo(ChronoUnit.DAYS);
    return switch (unit.toUpperCase(Locale.ROOT)) {
      case "YEAR", "YYYY", "YY" -> time -> day.apply(time).withDayOfYear(1);
      case "QUARTER" ->
          time -> day.apply(time).withDayOfMonth(1).with(time.getMonth().firstMonthOfQuarter());
      case "MONTH", "MM", "MON" -> time -> day.apply(time).withDayOfMonth(1);
      case "WEEK" -> time -> day.apply(time).with(java.time.DayOfWeek.MONDAY);
      case "DAY", "DD" -> belowWeeks ? day : null;
      case "HOUR" -> belowWeeks ? time -> time.truncatedTo(ChronoUnit.HOURS) : null;
      case "MINUTE" -> belowWeeks ? time -> time.truncatedTo(ChronoUnit.MINUTES) : null;
      case "SECOND" -> belowWeeks ? time -> time.truncatedTo(ChronoUnit.SECONDS) : null;
      default -> null;
    };
  }
}
