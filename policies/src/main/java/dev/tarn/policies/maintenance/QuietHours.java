package dev.tarn.policies.maintenance;

import dev.tarn.model.errors.GeneralError;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.stream.Stream;

/**
 * A stretch of the day, on some days of the week. One that ends before it starts runs past
 * midnight, and one that ends when it starts lasts the whole day.
 *
 * @param days those on which it starts
 */
public record QuietHours(LocalTime from, LocalTime to, List<DayOfWeek> days, ZoneId zone) {
  /**
   * Reads times such as {@code 08:30}, and days such as {@code MON} or {@code Monday}.
   *
   * @param days none for every day
   */
  public static QuietHours parse(String from, String to, List<String> days, ZoneId zone) {
    List<DayOfWeek> chosen =
        days.isEmpty()
            ? List.of(DayOfWeek.values())
            : days.stream().map(QuietHours::day).distinct().sorted().toList();
    return new QuietHours(time(from), time(to), chosen, zone);
  }

  public boolean contains(Instant instant) {
    LocalDateTime now = LocalDateTime.ofInstant(instant, zone);
    LocalTime time = now.toLocalTime();
    boolean startedToday = days.contains(now.getDayOfWeek()) && !time.isBefore(from);
    return from.isBefore(to)
        ? startedToday && time.isBefore(to)
        : startedToday || (days.contains(now.getDayOfWeek().minus(1)) && time.isBefore(to));
  }

  private static LocalTime time(String text) {
    try {
      return LocalTime.parse(text);
    } catch (DateTimeParseException e) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "'%s' is not a time of day from '00:00' to '23:59'.".formatted(text), e);
    }
  }

  private static DayOfWeek day(String text) {
    return Stream.of(DayOfWeek.values())
        .filter(
            day ->
                day.name().equalsIgnoreCase(text)
                    || day.name().substring(0, 3).equalsIgnoreCase(text))
        .findFirst()
        .orElseThrow(
            () ->
                GeneralError.INVALID_PARAMETER_VALUE.with(
                    "'%s' is not a day of the week, such as MON or MONDAY.".formatted(text)));
  }
}
