package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.INT;
import static dev.tarn.model.types.Primitive.LONG;
import static dev.tarn.model.types.Primitive.STRING;

import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Primitive;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * How values of one type travel between the executor and a {@link Routine}.
 *
 * @param type what they travel as
 * @param toCarrier a template that packs a value in the executor
 * @param fromCarrier a template that unpacks it there
 */
record Carrier(
    Primitive type,
    String toCarrier,
    String fromCarrier,
    UnaryOperator<Object> toValue,
    UnaryOperator<Object> fromValue) {
  static Carrier of(DataType type) {
    if (type instanceof ArrayType) {
      // Only arrays of strings travel.
      return new Carrier(
          STRING,
          "CAST(to_json($0) AS VARCHAR)",
          "from_json($0, '[\"VARCHAR\"]')",
          json -> Json.strings((String) json),
          strings -> Json.write((List<?>) strings));
    }
    return switch ((Primitive) type) {
      case BINARY ->
          new Carrier(
              STRING,
              "hex($0)",
              "unhex($0)",
              hex -> HexFormat.of().parseHex((String) hex),
              bytes -> HexFormat.of().formatHex((byte[]) bytes));
      case DATE ->
          new Carrier(
              INT,
              "CAST($0 - DATE '1970-01-01' AS INTEGER)",
              "(DATE '1970-01-01' + $0)",
              days -> LocalDate.ofEpochDay((Integer) days),
              date -> Math.toIntExact(((LocalDate) date).toEpochDay()));
      case TIMESTAMP ->
          new Carrier(
              LONG,
              "epoch_us($0)",
              "make_timestamptz($0)",
              micros -> Times.instant((Long) micros),
              instant -> Times.micros((Instant) instant));
      case TIMESTAMP_NTZ ->
          new Carrier(
              LONG,
              "epoch_us($0)",
              "make_timestamp($0)",
              micros -> LocalDateTime.ofInstant(Times.instant((Long) micros), ZoneOffset.UTC),
              local -> Times.micros(((LocalDateTime) local).toInstant(ZoneOffset.UTC)));
      default -> new Carrier((Primitive) type, "$0", "$0", v -> v, v -> v);
    };
  }
}
