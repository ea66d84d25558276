package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.DATE;
import static dev.tarn.model.types.Primitive.INT;
import static dev.tarn.model.types.Primitive.LONG;
import static dev.tarn.model.types.Primitive.STRING;
import static dev.tarn.model.types.Primitive.TIMESTAMP;
import static dev.tarn.model.types.Primitive.TIMESTAMP_NTZ;
import static dev.tarn.model.types.Primitive.YEAR_MONTH_INTERVAL;

import dev.tarn.model.types.DataType;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Conversions among dates, timestamps and intervals. Zones follow the JDK's rules, never the
 * executor's: it resolves a repeated hour otherwise than Spark, and pruning computes in Java.
 */
final class Times {
  static final long MICROS_PER_DAY = 86_400_000_000L;
  static final Routine.Group ROUTINES = new Routine.Group();
  static final Routine TO_LOCAL =
      ROUTINES.add(
          "to_local",
          List.of(TIMESTAMP, STRING),
          TIMESTAMP_NTZ,
          a -> LocalDateTime.ofInstant(a.instant(0), a.zone(1)));
  static final Routine TO_INSTANT =
      ROUTINES.add(
          "to_instant",
          List.of(TIMESTAMP_NTZ, STRING),
          TIMESTAMP,
          a -> a.local(0).atZone(a.zone(1)).toInstant());
  private static final Routine SHIFT =
      ROUTINES.add(
          "shift",
          List.of(TIMESTAMP, INT, LONG, STRING),
          TIMESTAMP,
          a ->
              a.instant(0)
                  .atZone(a.zone(3))
                  .plusMonths(a.integer(1))
                  .plusDays(a.whole(2) / MICROS_PER_DAY)
                  .plus(a.whole(2) % MICROS_PER_DAY, ChronoUnit.MICROS)
                  .toInstant());

  private Times() {}

  static Instant instant(long micros) {
    return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
  }

  static long micros(Instant instant) {
    return Math.addExact(
        Math.multiplyExact(instant.getEpochSecond(), 1_000_000L), instant.getNano() / 1000);
  }

  static Expr now(CallContext context) {
    return Expr.folded(TIMESTAMP, context.now().truncatedTo(ChronoUnit.MICROS));
  }

  static Expr name(ZoneId zone) {
    return Expr.of(zone.getId());
  }

  /** A cast from one of DATE, TIMESTAMP and TIMESTAMP_NTZ to another. */
  static Expr convert(Expr value, DataType to, ZoneId zone) {
    if (value.type() == to) {
      return value;
    }
    Expr local = toLocal(value, zone);
    if (to == DATE) {
      return local.value() instanceof LocalDateTime constant
          ? Expr.folded(DATE, constant.toLocalDate())
          : Sql.cast(DATE, "$0", local);
    }
    if (to == TIMESTAMP_NTZ) {
      return local;
    }
    return local.constant() == null && isFixed(zone)
        ? Sql.plain(TIMESTAMP, "make_timestamptz(epoch_us($0)" + offset(" - ", zone) + ")", local)
        : TO_INSTANT.call(local, name(zone));
  }

  private static Expr toLocal(Expr value, ZoneId zone) {
    if (value.type() == TIMESTAMP) {
      return value.constant() == null && isFixed(zone)
          ? Sql.plain(
              TIMESTAMP_NTZ, "make_timestamp(epoch_us($0)" + offset(" + ", zone) + ")", value)
          : TO_LOCAL.call(value, name(zone));
    }
    if (value.value() instanceof LocalDate date && Math.abs(date.getYear()) < 290_000) {
      return Expr.folded(TIMESTAMP_NTZ, date.atStartOfDay());
    }
    return value.type() == DATE ? Sql.cast(TIMESTAMP_NTZ, "$0", value) : value;
  }

  static boolean isFixed(ZoneId zone) {
    return zone.getRules().isFixedOffset();
  }

  private static String offset(String sign, ZoneId zone) {
    long seconds = zone.getRules().getOffset(Instant.EPOCH).getTotalSeconds();
    return seconds == 0 ? "" : sign + seconds * 1_000_000;
  }

  /** Adds months to a date or timestamp, keeping the time on the clock. */
  static Expr plusMonths(Expr time, Expr months, ZoneId zone) {
    if (time.type() == TIMESTAMP && (!isFixed(zone) || time.constant() != null)) {
      return SHIFT.call(time, months, Expr.of(LONG, 0L), name(zone));
    }
    if (time.value() instanceof LocalDate date
        && months.value() instanceof Integer count
        && Math.abs(date.getYear() + count / 12) < 290_000) {
      return Expr.folded(DATE, date.plusMonths(count));
    }
    Expr later = Sql.plain(TIMESTAMP_NTZ, "($0 + to_months($1))", toLocal(time, zone), months);
    return convert(later, time.type(), zone);
  }

  /** Adds to a timestamp. As in Spark, whole days keep the time on the clock. */
  static Expr plusMicros(Expr time, Expr micros, ZoneId zone) {
    if (time.type() == TIMESTAMP
        && (!isFixed(zone) || (time.constant() != null && micros.constant() != null))) {
      return SHIFT.call(time, Expr.of(0), micros, name(zone));
    }
    String make = time.type() == TIMESTAMP ? "make_timestamptz" : "make_timestamp";
    return Sql.plain(time.type(), make + "(epoch_us($0) + $1)", time, micros);
  }

  static Expr plusDays(Expr date, Expr days) {
    if (date.value() instanceof LocalDate start
        && days.value() instanceof Integer count
        && Math.abs(start.toEpochDay() + count) < Integer.MAX_VALUE) {
      return Expr.folded(DATE, start.plusDays(count));
    }
    return Sql.plain(DATE, "($0 + $1)", date, days);
  }

  /** The length of a year-month interval, as an INT. */
  static Expr months(Expr interval) {
    return interval.value() instanceof Period period
        ? Expr.folded(INT, (int) period.toTotalMonths())
        : Sql.cast(INT, "year($0) * 12 + month($0)", interval);
  }

  /** The length of a day-time interval, as a BIGINT. */
  static Expr micros(Expr interval) {
    return interval.value() instanceof Duration duration
        ? Expr.folded(LONG, TimeUnit.MICROSECONDS.convert(duration))
        : Sql.plain(LONG, "epoch_us($0)", interval);
  }

  /** The length of either kind of interval. */
  static Expr length(Expr interval) {
    return interval.type() == YEAR_MONTH_INTERVAL ? months(interval) : micros(interval);
  }

  /** The interval of a length, in months or microseconds. */
  static Expr interval(DataType type, Expr length) {
    if (length.value() instanceof Number constant) {
      return type == YEAR_MONTH_INTERVAL
          ? Expr.folded(type, Period.ofMonths(constant.intValue()).normalized())
          : Expr.folded(type, Duration.of(constant.longValue(), ChronoUnit.MICROS));
    }
    return Sql.plain(
        type, type == YEAR_MONTH_INTERVAL ? "to_months($0)" : "to_microseconds($0)", length);
  }

  static Expr floorDivide(Expr number, long divisor) {
    return Sql.of(LONG, "($0 // %1$d - CAST($0 %% %1$d < 0 AS BIGINT))".formatted(divisor), number);
  }
}
