package dev.tarn.policies.lifecycle;

import dev.tarn.model.errors.GeneralError;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/** How long after its time a row becomes due. */
public record Age(int amount, Unit unit) {
  public enum Unit {
    DAYS(ChronoUnit.DAYS, 365_000),
    MONTHS(ChronoUnit.MONTHS, 12_000),
    YEARS(ChronoUnit.YEARS, 1_000);

    private final ChronoUnit calendar;
    private final int most;

    Unit(ChronoUnit calendar, int most) {
      this.calendar = calendar;
      this.most = most;
    }
  }

  public Age {
    requireInRange(amount, unit);
  }

  public static Age of(long amount, ChronoUnit unit) {
    return of(amount, Unit.valueOf(unit.name()));
  }

  public static Age of(long amount, Unit unit) {
    requireInRange(amount, unit);
    return new Age((int) amount, unit);
  }

  private static void requireInRange(long amount, Unit unit) {
    if (amount < 0 || amount > unit.most) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "The number of %s must be from 0 to %d, not %d.".formatted(unit, unit.most, amount));
    }
  }

  /** Rows from before this have the age. Where a month lacks the day, it errs towards keeping. */
  public Instant cutoff(Instant now) {
    return now.truncatedTo(ChronoUnit.MICROS)
        .atOffset(ZoneOffset.UTC)
        .minus(amount, unit.calendar)
        .toInstant();
  }

  /** When a row of this time comes to have the age. */
  public Instant reachedAfter(Instant time) {
    return time.atOffset(ZoneOffset.UTC).plus(amount, unit.calendar).toInstant();
  }

  @Override
  public String toString() {
    return amount + " " + unit;
  }
}
