package dev.tarn.storage.index;

import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Primitive;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import org.apache.parquet.column.values.bloomfilter.XxHash;

/**
 * Types whose equal values hash alike, so that filters outlive a widening within the family. Stored
 * filters depend on these names and hashes: they never change.
 */
public enum ValueFamily {
  /** Integers and decimals. */
  EXACT,
  FLOATING,
  STRING,
  BINARY,
  BOOLEAN,
  /** Dates, and timestamps without a zone. */
  WALL_CLOCK,
  INSTANT;

  private static final XxHash XXH64 = new XxHash();

  /** Empty for a type that cannot be indexed. */
  public static Optional<ValueFamily> of(DataType type) {
    if (type.isNumeric()) {
      return Optional.of(type.isFloating() ? FLOATING : EXACT);
    }
    if (!(type instanceof Primitive primitive)) {
      return Optional.empty();
    }
    return switch (primitive) {
      case STRING -> Optional.of(STRING);
      case BINARY -> Optional.of(BINARY);
      case BOOLEAN -> Optional.of(BOOLEAN);
      case DATE, TIMESTAMP_NTZ -> Optional.of(WALL_CLOCK);
      case TIMESTAMP -> Optional.of(INSTANT);
      default -> Optional.empty();
    };
  }

  /** XXH64 of bytes that are the same for all values that SQL takes as equal. */
  public long hash(Object value) {
    return XXH64.hashBytes(
        switch (this) {
          case EXACT -> exact((Number) value);
          // Adding zero turns -0.0 into 0.0, and doubleToLongBits has one form for every NaN.
          case FLOATING -> bytes(Double.doubleToLongBits(((Number) value).doubleValue() + 0.0));
          case STRING -> ((String) value).getBytes(StandardCharsets.UTF_8);
          case BINARY -> (byte[]) value;
          case BOOLEAN -> bytes((Boolean) value ? 1 : 0);
          case WALL_CLOCK ->
              bytes(
                  (value instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) value)
                      .toInstant(ZoneOffset.UTC));
          case INSTANT -> bytes((Instant) value);
        });
  }

  private static byte[] exact(Number number) {
    if (!(number instanceof BigDecimal decimal)) {
      return bytes(number.longValue());
    }
    BigDecimal shortest = decimal.stripTrailingZeros();
    return shortest.scale() <= 0 && shortest.toBigInteger().bitLength() < Long.SIZE
        ? bytes(shortest.longValue())
        : shortest.toPlainString().getBytes(StandardCharsets.UTF_8);
  }

  private static byte[] bytes(long number) {
    return ByteBuffer.allocate(Long.BYTES).putLong(number).array();
  }

  private static byte[] bytes(Instant time) {
    return ByteBuffer.allocate(Long.BYTES + Integer.BYTES)
        .putLong(time.getEpochSecond())
        .putInt(time.getNano())
        .array();
  }
}
