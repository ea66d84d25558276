package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.BINARY;
import static dev.tarn.model.types.Primitive.BOOLEAN;
import static dev.tarn.model.types.Primitive.BYTE;
import static dev.tarn.model.types.Primitive.DATE;
import static dev.tarn.model.types.Primitive.DOUBLE;
import static dev.tarn.model.types.Primitive.FLOAT;
import static dev.tarn.model.types.Primitive.INT;
import static dev.tarn.model.types.Primitive.LONG;
import static dev.tarn.model.types.Primitive.SHORT;
import static dev.tarn.model.types.Primitive.STRING;
import static dev.tarn.model.types.Primitive.TIMESTAMP;
import static dev.tarn.model.types.Primitive.TIMESTAMP_NTZ;
import static dev.tarn.sql.functions.FunctionError.CAST_INVALID_INPUT;
import static dev.tarn.sql.functions.FunctionError.NUMERIC_VALUE_OUT_OF_RANGE;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Primitive;
import dev.tarn.operations.executor.ExecutorSql;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Casts from STRING. The executor reads the plainest spellings, and Java decides on the rest. */
final class FromText {
  static final Routine.Group ROUTINES = new Routine.Group();
  private static final String DAY = "[1-9]\\d{3}-\\d\\d-\\d\\d";
  private static final String TIME = "([ T]([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d{1,6})?)?";
  private static final Pattern TIME_ALONE = Pattern.compile("\\s*(T\\d\\d?|T?\\d\\d?:\\d.*)\\s*");
  private static final Map<DataType, Routine> READERS = new HashMap<>();

  static {
    for (Primitive type :
        List.of(BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, DATE, TIMESTAMP, TIMESTAMP_NTZ)) {
      Primitive result = type == BYTE || type == SHORT ? INT : type;
      Routine.Body body =
          a -> {
            Object value = read(a.text(0), type, a.flag(1), a.zone(2));
            return result == INT && value instanceof Number number
                ? (Object) number.intValue()
                : value;
          };
      READERS.put(
          type, ROUTINES.add("read_" + type, List.of(STRING, BOOLEAN, STRING), result, body));
    }
  }

  private static final Routine READ_DECIMAL =
      ROUTINES.add(
          "read_decimal",
          List.of(STRING, BOOLEAN, INT, INT),
          STRING,
          a -> {
            DecimalType type = new DecimalType(a.integer(2), a.integer(3));
            Object value = read(a.text(0), type, a.flag(1), ZoneOffset.UTC);
            return value == null ? null : ((BigDecimal) value).toPlainString();
          });

  private FromText() {}

  static Expr cast(Expr text, DataType to, boolean lenient, CallContext context) {
    if (text.value() instanceof String constant) {
      Optional<Expr> folded =
          parse(constant, to, context.zone())
              .map(value -> Expr.folded(to, value))
              .or(() -> special(constant, to, context));
      if (folded.isPresent()) {
        return folded.get();
      }
    }
    if (to == BINARY) {
      return Sql.plain(to, "encode($0)", text);
    }
    return Sql.let(
        text,
        bound -> {
          Expr exact = exact(bound, to, Expr.of(BOOLEAN, lenient), context.zone());
          DataType read = to == TIMESTAMP ? TIMESTAMP_NTZ : to;
          Expr quick =
              Sql.plain(
                  read,
                  "CASE WHEN regexp_full_match($0, $1) THEN TRY_CAST($0 AS %s) END"
                      .formatted(ExecutorSql.type(read)),
                  bound,
                  Expr.of(plainest(to)));
          return Sql.plain(to, "coalesce($0, $1)", Casts.cast(quick, to, context), exact);
        });
  }

  private static Expr exact(Expr text, DataType to, Expr lenient, ZoneId zone) {
    Expr read =
        to instanceof DecimalType type
            ? READ_DECIMAL.call(text, lenient, Expr.of(type.precision()), Expr.of(type.scale()))
            : Objects.requireNonNull(READERS.get(to)).call(text, lenient, Times.name(zone));
    return Sql.cast(to, "$0", read);
  }

  private static String plainest(DataType type) {
    if (type instanceof DecimalType decimal) {
      return "-?\\d{1,38}" + (decimal.scale() == 0 ? "" : "(\\.\\d{1," + decimal.scale() + "})?");
    }
    return switch ((Primitive) type) {
      case BOOLEAN -> "true|false";
      case FLOAT, DOUBLE -> "-?\\d{1,20}(\\.\\d{1,20})?";
      case DATE -> DAY;
      case TIMESTAMP, TIMESTAMP_NTZ -> DAY + TIME;
      default -> "-?\\d{1,19}";
    };
  }

  private static Optional<?> parse(String text, DataType type, ZoneId zone) {
    if (type instanceof DecimalType decimal) {
      return Literals.parseDecimal(text).flatMap(value -> Decimals.fit(value, decimal));
    }
    return switch ((Primitive) type) {
      case BOOLEAN -> Literals.parseBoolean(text);
      case FLOAT, DOUBLE -> Literals.parseFloating(text, type);
      case BINARY -> Optional.of(text.getBytes(StandardCharsets.UTF_8));
      case DATE -> Literals.parseDate(text);
      case TIMESTAMP -> Literals.parseTimestamp(text, zone);
      case TIMESTAMP_NTZ -> Literals.parseTimestampNtz(text);
      default -> Literals.parseInteger(text, type);
    };
  }

  private static @Nullable Object read(String text, DataType type, boolean lenient, ZoneId zone) {
    Optional<?> value = parse(text, type, zone);
    if (value.isEmpty() && type == TIMESTAMP && TIME_ALONE.matcher(text).matches()) {
      throw GeneralError.UNSUPPORTED_FEATURE.with(
          "The time '" + text + "' needs a date to be cast to \"TIMESTAMP\".");
    }
    if (value.isPresent() || lenient) {
      return value.orElse(null);
    }
    if (type instanceof DecimalType && Literals.parseDecimal(text).isPresent()) {
      throw NUMERIC_VALUE_OUT_OF_RANGE.with(
          "The value '%s' does not fit in %s.".formatted(text, Coercion.display(type)));
    }
    throw CAST_INVALID_INPUT.with(
        ("The value '%s' of the type \"STRING\" cannot be cast to %s because it is malformed."
                + " Use `try_cast` to get NULL instead.")
            .formatted(text, Coercion.display(type)));
  }

  /** Words that name a moment, which Spark reads only in constants. */
  private static Optional<Expr> special(String text, DataType to, CallContext context) {
    if (!to.isDatetime()) {
      return Optional.empty();
    }
    LocalDate today = LocalDate.ofInstant(context.now(), context.zone());
    Expr moment =
        switch (text.trim().toLowerCase(Locale.ROOT)) {
          case "epoch" ->
              to == TIMESTAMP ? Expr.of(to, Instant.EPOCH) : Expr.of(DATE, LocalDate.EPOCH);
          case "now" -> Times.now(context);
          case "today" -> Expr.of(DATE, today);
          case "tomorrow" -> Expr.of(DATE, today.plusDays(1));
          case "yesterday" -> Expr.of(DATE, today.minusDays(1));
          default -> null;
        };
    return Optional.ofNullable(moment).map(value -> Times.convert(value, to, context.zone()));
  }
}
