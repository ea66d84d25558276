package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.BINARY;
import static dev.tarn.model.types.Primitive.DATE;
import static dev.tarn.model.types.Primitive.DOUBLE;
import static dev.tarn.model.types.Primitive.FLOAT;
import static dev.tarn.model.types.Primitive.INT;
import static dev.tarn.model.types.Primitive.LONG;
import static dev.tarn.model.types.Primitive.STRING;
import static dev.tarn.model.types.Primitive.TIMESTAMP;
import static dev.tarn.model.types.Primitive.TIMESTAMP_NTZ;

import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Casts to STRING, spelled as Spark spells them. */
final class ToText {
  static final Routine.Group ROUTINES = new Routine.Group();
  private static final Routine OF_DOUBLE = routine(DOUBLE);
  private static final Routine OF_FLOAT = routine(FLOAT);
  private static final Routine OF_BINARY = routine(BINARY);
  private static final Routine OF_DATE = routine(DATE);
  private static final Routine OF_LOCAL = routine(TIMESTAMP_NTZ);
  private static final Routine OF_MONTHS =
      ROUTINES.add("print_months", List.of(INT), STRING, a -> months(a.integer(0)));
  private static final Routine OF_MICROS =
      ROUTINES.add("print_micros", List.of(LONG), STRING, a -> micros(a.whole(0)));

  private ToText() {}

  static Expr cast(Expr value, ZoneId zone) {
    DataType type = value.type();
    if (type.isNested()) {
      return nested(value, zone);
    }
    Object constant = value.value();
    if (constant != null && type != TIMESTAMP && !type.isInterval()) {
      return Expr.folded(STRING, print(constant));
    }
    if (type instanceof DecimalType decimal) {
      // The executor leaves out the zero before the point if the type has no digit there.
      return decimal.scale() < decimal.precision()
          ? Sql.cast(STRING, "$0", value)
          : Sql.plain(STRING, "replace(CAST($0 AS VARCHAR), '.', '0.')", value);
    }
    String plainNumber = "abs($0) >= 1e-3 AND abs($0) < 1e7";
    String plainYear = "$0 >= DATE '0001-01-01' AND $0 < DATE '9999-12-31'";
    return switch ((Primitive) type) {
      case STRING -> value;
      case DOUBLE -> mostlyPlain(value, plainNumber, OF_DOUBLE);
      case FLOAT -> mostlyPlain(value, plainNumber, OF_FLOAT);
      case DATE -> mostlyPlain(value, plainYear, OF_DATE);
      case TIMESTAMP_NTZ -> mostlyPlain(value, plainYear, OF_LOCAL);
      case TIMESTAMP -> cast(Times.convert(value, TIMESTAMP_NTZ, zone), zone);
      case BINARY ->
          Sql.let(
              value, v -> Sql.plain(STRING, "coalesce(try(decode($0)), $1)", v, OF_BINARY.call(v)));
      case YEAR_MONTH_INTERVAL -> OF_MONTHS.call(Times.months(value));
      case DAY_TIME_INTERVAL -> OF_MICROS.call(Times.micros(value));
      default -> Sql.cast(STRING, "$0", value);
    };
  }

  private static Expr mostlyPlain(Expr value, String condition, Routine otherwise) {
    return otherwise.unless(condition, "CAST($0 AS VARCHAR)", value);
  }

  private static Expr nested(Expr value, ZoneId zone) {
    if (value.type() instanceof StructType) {
      return Sql.let(
          value,
          struct -> {
            List<Expr> fields = Sql.fields(struct).stream().map(f -> member(f, zone)).toList();
            Expr text =
                new Expr(STRING, "('{' || " + Sql.join(" || ', ' || ", fields) + " || '}')");
            return Sql.unlessNull(struct, text);
          });
    }
    if (value.type() instanceof ArrayType) {
      Expr elements = Sql.transform(value, element -> member(element, zone));
      return Sql.plain(STRING, "('[' || $0 || ']')", joined(elements, Expr.of(", ")));
    }
    Expr entries =
        Sql.transform(
            Maps.entries(value),
            entry ->
                Sql.plain(
                    STRING,
                    "($0 || ' -> ' || $1)",
                    member(Sql.field(entry, 0), zone),
                    member(Sql.field(entry, 1), zone)));
    return Sql.plain(STRING, "('{' || $0 || '}')", joined(entries, Expr.of(", ")));
  }

  /** The strings of an array that are not NULL, with a separator between them. */
  static Expr joined(Expr strings, Expr separator) {
    return Sql.of(
        STRING,
        "CASE WHEN $0 IS NOT NULL AND $1 IS NOT NULL THEN concat_ws($1, $0) END",
        strings,
        separator);
  }

  private static Expr member(Expr value, ZoneId zone) {
    return Sql.plain(STRING, "coalesce($0, 'null')", cast(value, zone));
  }

  private static Routine routine(Primitive type) {
    return ROUTINES.add("print_" + type, List.of(type), STRING, a -> print(a.get(0)));
  }

  private static String print(Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    if (value instanceof byte[] bytes) {
      return new String(bytes, StandardCharsets.UTF_8);
    }
    if (value instanceof LocalDateTime local) {
      return local.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(local);
    }
    return value.toString();
  }

  private static String months(long months) {
    long size = Math.abs(months);
    return "INTERVAL '" + (months < 0 ? "-" : "") + size / 12 + "-" + size % 12 + "' YEAR TO MONTH";
  }

  private static String micros(long micros) {
    Duration size = Duration.of(micros, ChronoUnit.MICROS).abs();
    String time = DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plus(size));
    return "INTERVAL '" + (micros < 0 ? "-" : "") + size.toDays() + " " + time + "' DAY TO SECOND";
  }
}
