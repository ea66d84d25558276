package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.DATE;
import static dev.tarn.model.types.Primitive.INT;
import static dev.tarn.model.types.Primitive.LONG;
import static dev.tarn.model.types.Primitive.STRING;
import static dev.tarn.model.types.Primitive.TIMESTAMP;
import static dev.tarn.model.types.Primitive.TIMESTAMP_NTZ;
import static dev.tarn.sql.functions.FunctionError.INVALID_PARAMETER_VALUE;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Functions that cut, add and count by a unit of time. */
final class TimeUnits {
  private static final List<String> OF_DATES = List.of("YEAR", "QUARTER", "MONTH", "WEEK");
  private static final List<String> OF_TIMES =
      List.of("DAY", "HOUR", "MINUTE", "SECOND", "MILLISECOND", "MICROSECOND");

  private TimeUnits() {}

  static void register(Registry table) {
    Routine cutDate =
        table.routines.add(
            "trunc", List.of(DATE, STRING), DATE, a -> cut(a.date(0), unit(a.text(1))));
    table.overload(
        "trunc",
        cutDate.parameters(),
        a ->
            a[0].constant() == null
                    && a[1].value() instanceof String name
                    && OF_DATES.contains(unit(name))
                ? Sql.cast(DATE, "date_trunc($1, $0)", a[0], Expr.of(unit(name)))
                : cutDate.call(a));

    Routine cutTime =
        table.routines.add(
            "date_trunc",
            List.of(STRING, TIMESTAMP, STRING),
            TIMESTAMP,
            a -> cut(a.instant(1).atZone(a.zone(2)), unit(a.text(0))));
    table.add(
        "date_trunc",
        2,
        2,
        call -> {
          Expr time = call.as(1, TIMESTAMP);
          String unit = call.get(0).value() instanceof String name ? unit(name) : "";
          if (time.constant() != null
              || !Times.isFixed(call.zone())
              || !(OF_DATES.contains(unit) || OF_TIMES.contains(unit))) {
            return cutTime.call(call.as(0, STRING), time, Times.name(call.zone()));
          }
          return call.cast(
              Sql.cast(
                  TIMESTAMP_NTZ,
                  "date_trunc($0, $1)",
                  Expr.of(unit),
                  call.cast(time, TIMESTAMP_NTZ)),
              TIMESTAMP);
        });

    table.add("timestampadd", 3, 3, TimeUnits::add);
    Routine count =
        table.routines.add(
            "timestampdiff",
            List.of(STRING, TIMESTAMP_NTZ, TIMESTAMP_NTZ),
            LONG,
            a ->
                a.text(0).equals("QUARTER")
                    ? ChronoUnit.MONTHS.between(a.local(1), a.local(2)) / 3
                    : chronoUnit(a.text(0)).between(a.local(1), a.local(2)));
    table.add(
        "timestampdiff",
        3,
        3,
        call -> {
          String unit = strictUnit(call);
          Expr start = call.cast(call.as(1, TIMESTAMP), TIMESTAMP_NTZ);
          Expr end = call.cast(call.as(2, TIMESTAMP), TIMESTAMP_NTZ);
          return months(unit) > 0
              ? count.call(Expr.of(unit), start, end)
              : Sql.plain(
                  LONG, "((epoch_us($1) - epoch_us($0)) // " + micros(unit) + ")", start, end);
        });
  }

  private static Expr add(Call call) {
    String unit = call.constantText(0).equalsIgnoreCase("DAYOFYEAR") ? "DAY" : strictUnit(call);
    Expr time = call.type(2) == TIMESTAMP_NTZ ? call.get(2) : call.as(2, TIMESTAMP);
    if (months(unit) > 0) {
      return Times.plusMonths(
          time, call.invoke("*", call.as(1, INT), Expr.of(months(unit))), call.zone());
    }
    return Times.plusMicros(
        time, call.invoke("*", call.as(1, LONG), Expr.of(LONG, micros(unit))), call.zone());
  }

  private static String strictUnit(Call call) {
    String unit = call.constantText(0).toUpperCase(Locale.ROOT);
    if (!OF_DATES.contains(unit) && !OF_TIMES.contains(unit)) {
      throw INVALID_PARAMETER_VALUE.with("`%s` has no unit %s.".formatted(call.name(), unit));
    }
    return unit;
  }

  private static String unit(String name) {
    String unit = name.toUpperCase(Locale.ROOT);
    return switch (unit) {
      case "YYYY", "YY" -> "YEAR";
      case "MM", "MON" -> "MONTH";
      case "DD" -> "DAY";
      default -> unit;
    };
  }

  private static int months(String unit) {
    return Map.of("YEAR", 12, "QUARTER", 3, "MONTH", 1).getOrDefault(unit, 0);
  }

  private static long micros(String unit) {
    return TimeUnit.MICROSECONDS.convert(chronoUnit(unit).getDuration());
  }

  private static ChronoUnit chronoUnit(String unit) {
    return ChronoUnit.valueOf(unit.replace("ISECOND", "I").replace("OSECOND", "O") + "S");
  }

  private static @Nullable LocalDate cut(LocalDate date, String unit) {
    return switch (unit) {
      case "YEAR" -> date.withDayOfYear(1);
      case "QUARTER" -> date.with(IsoFields.DAY_OF_QUARTER, 1);
      case "MONTH" -> date.withDayOfMonth(1);
      case "WEEK" -> date.with(DayOfWeek.MONDAY);
      default -> null;
    };
  }

  private static @Nullable Instant cut(ZonedDateTime time, String unit) {
    if (OF_TIMES.contains(unit)) {
      return time.truncatedTo(chronoUnit(unit)).toInstant();
    }
    LocalDate day = cut(time.toLocalDate(), unit);
    return day == null ? null : day.atStartOfDay(time.getZone()).toInstant();
  }
}
