package dev.tarn.sql.functions;

import static dev.tarn.sql.functions.FunctionError.INVALID_DATETIME_PATTERN;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Spark's datetime patterns, which are Java's with a few letters changed or barred. */
public final class TimePatterns {
  private static final Pattern TOKEN = Pattern.compile("'[^']*'?|([A-Za-z])\\1*|.", Pattern.DOTALL);
  private static final Pattern BARRED = Pattern.compile("[YWwuecABnNp].*|[GMLEQq]{5,}|y{7,}");
  private static final Map<String, String> STRFTIME =
      Map.of(
          "yyyy", "%Y", "MM", "%m", "dd", "%d", "HH", "%H", "mm", "%M", "ss", "%S", "MMM", "%b",
          "MMMM", "%B", "EEEE", "%A", "'T'", "T");
  private static final Memo<DateTimeFormatter> PRINTERS =
      new Memo<>(pattern -> compile(pattern, false));
  private static final Memo<DateTimeFormatter> PARSERS =
      new Memo<>(pattern -> compile(pattern, true));

  private TimePatterns() {}

  static String print(ZonedDateTime time, String pattern) {
    return PRINTERS.get(pattern).format(time);
  }

  /**
   * Reads a time, in the zone that the text names or else in this one. What the pattern leaves out
   * is taken from the start of 1970.
   *
   * @throws DateTimeException if the text does not fit the pattern
   */
  public static ZonedDateTime parse(String text, String pattern, ZoneId zone) {
    TemporalAccessor parsed = PARSERS.get(pattern).parse(text);
    ZoneId named = parsed.query(TemporalQueries.zone());
    return ZonedDateTime.of(date(parsed), time(parsed), named == null ? zone : named);
  }

  /**
   * The same pattern for the executor's {@code strftime}, if it has one; valid in years 1 to 9999.
   */
  static Optional<String> asStrftime(String pattern) {
    StringBuilder format = new StringBuilder();
    for (String token : tokens(pattern)) {
      if (!STRFTIME.containsKey(token) && !" -/:.,_".contains(token)) {
        return Optional.empty();
      }
      format.append(STRFTIME.getOrDefault(token, token));
    }
    return Optional.of(format.toString()).filter(text -> !text.isEmpty());
  }

  private static List<String> tokens(String pattern) {
    return TOKEN.matcher(pattern).results().map(found -> found.group()).toList();
  }

  private static DateTimeFormatter compile(String pattern, boolean parsing) {
    List<String> tokens = tokens(pattern);
    boolean hasEra = tokens.stream().anyMatch(token -> token.startsWith("G"));
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    StringBuilder pending = new StringBuilder();
    try {
      for (String token : tokens) {
        if (BARRED.matcher(token).matches() || (parsing && "EFqQ".indexOf(token.charAt(0)) >= 0)) {
          throw new IllegalArgumentException("'" + token + "' is not allowed here");
        }
        if (parsing && token.startsWith("S")) {
          // A fraction may be shorter than its pattern.
          builder
              .appendPattern(pending.toString())
              .appendFraction(ChronoField.NANO_OF_SECOND, 1, token.length(), false);
          pending.setLength(0);
        } else {
          pending.append(token.startsWith("y") && !hasEra ? token.replace('y', 'u') : token);
        }
      }
      return builder
          .appendPattern(pending.toString())
          .toFormatter(Locale.US)
          .withResolverStyle(ResolverStyle.STRICT);
    } catch (IllegalArgumentException invalid) {
      throw INVALID_DATETIME_PATTERN.with(
          "The datetime pattern '" + pattern + "' is invalid: " + invalid.getMessage() + ".",
          invalid);
    }
  }

  private static LocalDate date(TemporalAccessor parsed) {
    LocalDate whole = parsed.query(TemporalQueries.localDate());
    if (whole != null) {
      return whole;
    }
    int year = field(parsed, ChronoField.YEAR, 1970);
    return parsed.isSupported(ChronoField.DAY_OF_YEAR)
        ? LocalDate.ofYearDay(year, parsed.get(ChronoField.DAY_OF_YEAR))
        : LocalDate.of(
            year,
            field(parsed, ChronoField.MONTH_OF_YEAR, 1),
            field(parsed, ChronoField.DAY_OF_MONTH, 1));
  }

  private static LocalTime time(TemporalAccessor parsed) {
    LocalTime whole = parsed.query(TemporalQueries.localTime());
    if (whole != null) {
      return whole;
    }
    int ofHalfDay =
        field(parsed, ChronoField.HOUR_OF_AMPM, 0) + 12 * field(parsed, ChronoField.AMPM_OF_DAY, 0);
    return LocalTime.of(
        field(parsed, ChronoField.HOUR_OF_DAY, ofHalfDay),
        field(parsed, ChronoField.MINUTE_OF_HOUR, 0),
        field(parsed, ChronoField.SECOND_OF_MINUTE, 0),
        field(parsed, ChronoField.NANO_OF_SECOND, 0));
  }

  private static int field(TemporalAccessor parsed, ChronoField field, int absent) {
    return parsed.isSupported(field) ? parsed.get(field) : absent;
  }
}
