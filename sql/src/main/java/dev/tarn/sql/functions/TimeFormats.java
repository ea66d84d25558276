package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.BOOLEAN;
import static dev.tarn.model.types.Primitive.DATE;
import static dev.tarn.model.types.Primitive.LONG;
import static dev.tarn.model.types.Primitive.STRING;
import static dev.tarn.model.types.Primitive.TIMESTAMP;
import static dev.tarn.model.types.Primitive.TIMESTAMP_NTZ;
import static dev.tarn.sql.functions.FunctionError.CANNOT_PARSE_TIMESTAMP;

import dev.tarn.model.types.DataType;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** Functions that print and read times by a pattern. */
final class TimeFormats {
  static final Routine.Group ROUTINES = new Routine.Group();
  private static final Expr DEFAULT_PATTERN = Expr.of("yyyy-MM-dd HH:mm:ss");
  private static final Routine PRINT =
      ROUTINES.add(
          "date_format",
          List.of(TIMESTAMP, STRING, STRING),
          STRING,
          a -> TimePatterns.print(a.instant(0).atZone(a.zone(2)), a.text(1)));
  private static final Routine PARSE =
      ROUTINES.add(
          "parse_instant",
          List.of(STRING, STRING, STRING, BOOLEAN),
          TIMESTAMP,
          a -> parse(a).map(ZonedDateTime::toInstant).orElse(null));
  private static final Routine PARSE_LOCAL =
      ROUTINES.add(
          "parse_local",
          List.of(STRING, STRING, STRING, BOOLEAN),
          TIMESTAMP_NTZ,
          a -> parse(a).map(ZonedDateTime::toLocalDateTime).orElse(null));

  private TimeFormats() {}

  static void register(Registry table) {
    table.add(
        "date_format", 2, 2, call -> print(call.as(0, TIMESTAMP), call.as(1, STRING), call.zone()));
    table.add(
        "from_unixtime",
        1,
        2,
        call ->
            print(
                call.invoke("timestamp_seconds", call.as(0, LONG)),
                call.as(1, DEFAULT_PATTERN),
                call.zone()));
    table.add(
        "to_char to_varchar",
        2,
        2,
        call -> {
          if (!call.type(0).isDatetime()) {
            throw call.unsupported("values other than dates and timestamps; use `format_number`");
          }
          return call.invoke("date_format", call.get(0), call.get(1));
        });
    table.add("to_date try_to_date", 1, 2, call -> read(call, DATE));
    table.add(
        "to_timestamp to_timestamp_ltz try_to_timestamp", 1, 2, call -> read(call, TIMESTAMP));
    table.add("to_timestamp_ntz", 1, 2, call -> read(call, TIMESTAMP_NTZ));
    table.add("to_unix_timestamp", 1, 2, TimeFormats::seconds);
    table.add(
        "unix_timestamp",
        0,
        2,
        call -> seconds(call.size() == 0 ? call.with(Times.now(call.context())) : call));
  }

  static Expr print(Expr time, Expr pattern, ZoneId zone) {
    Optional<String> format =
        pattern.value() instanceof String text ? TimePatterns.asStrftime(text) : Optional.empty();
    if (format.isEmpty() || time.constant() != null || !Times.isFixed(zone)) {
      return PRINT.call(time, pattern, Times.name(zone));
    }
    return Sql.let(
        time,
        bound ->
            Sql.plain(
                STRING,
                "CASE WHEN $0 >= DATE '1000-01-01' AND $0 < DATE '9999-12-31' THEN strftime($0, $1) ELSE $2 END",
                Times.convert(bound, TIMESTAMP_NTZ, zone),
                Expr.of(format.get()),
                PRINT.call(bound, pattern, Times.name(zone))));
  }

  private static Expr read(Call call, DataType type) {
    boolean lenient = call.name().startsWith("try_");
    if (call.type(0).isDatetime()) {
      return call.cast(call.get(0), type);
    }
    if (call.size() == 1) {
      Expr value = type == TIMESTAMP && call.type(0).isNumeric() ? call.get(0) : call.as(0, STRING);
      return lenient ? Casts.tryCast(value, type, call.context()) : call.cast(value, type);
    }
    boolean local = type == TIMESTAMP_NTZ;
    Expr zone = Times.name(local ? ZoneOffset.UTC : call.zone());
    return call.cast(
        (local ? PARSE_LOCAL : PARSE)
            .call(call.as(0, STRING), call.as(1, STRING), zone, Expr.of(BOOLEAN, lenient)),
        type);
  }

  private static Expr seconds(Call call) {
    Expr time =
        read(
            call.with(call.get(0), call.as(1, DEFAULT_PATTERN)),
            call.type(0) == TIMESTAMP_NTZ ? TIMESTAMP_NTZ : TIMESTAMP);
    return Sql.plain(LONG, "(epoch_us($0) // 1000000)", time);
  }

  private static Optional<ZonedDateTime> parse(Routine.Values arguments) {
    try {
      return Optional.of(
          TimePatterns.parse(arguments.text(0), arguments.text(1), arguments.zone(2))
              .truncatedTo(ChronoUnit.MICROS));
    } catch (DateTimeException malformed) {
      if (arguments.flag(3)) {
        return Optional.empty();
      }
      throw CANNOT_PARSE_TIMESTAMP.with(
          malformed.getMessage() + ". Use `try_to_timestamp` to get NULL instead.", malformed);
    }
  }
}
