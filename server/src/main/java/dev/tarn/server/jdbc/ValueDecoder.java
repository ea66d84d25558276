package dev.tarn.server.jdbc;

import com.google.protobuf.CodedInputStream;
import dev.tarn.model.errors.GeneralError;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what a client sent in version 1 of the format that docs/jdbc-protocol.md defines. */
final class ValueDecoder {
  private static final Tag[] TAGS = Tag.values();
  private static final int MAX_DEPTH = 64;

  /** A value of one byte takes tens in memory, so the size of a request is not limit enough. */
  private static final int MAX_VALUES = 5_000_000;

  private static final int MAX_DECIMAL_BYTES = 1024;

  private final CodedInputStream in;
  private int values;

  private ValueDecoder(byte[] bytes) {
    in = CodedInputStream.newInstance(bytes);
  }

  static @Nullable Object decode(byte[] bytes) {
    try {
      return new ValueDecoder(bytes).read(0);
    } catch (IOException | DateTimeException | ArithmeticException | NumberFormatException e) {
      throw JdbcError.MALFORMED_REQUEST.with("The request cannot be read: " + e.getMessage(), e);
    }
  }

  private @Nullable Object read(int depth) throws IOException {
    if (depth > MAX_DEPTH || ++values > MAX_VALUES) {
      throw GeneralError.LIMIT_EXCEEDED.with(
          "A request may hold %d values, nested %d deep.".formatted(MAX_VALUES, MAX_DEPTH));
    }
    int code = in.readRawByte() & 0xff;
    if (code >= TAGS.length) {
      throw new IOException("no value has the tag " + code);
    }
    return switch (TAGS[code]) {
      case NULL -> null;
      case FALSE -> false;
      case TRUE -> true;
      case BYTE -> (byte) in.readSInt32();
      case SHORT -> (short) in.readSInt32();
      case INT -> in.readSInt32();
      case LONG -> in.readSInt64();
      case FLOAT -> in.readFloat();
      case DOUBLE -> in.readDouble();
      case DECIMAL -> readDecimal();
      case STRING -> in.readStringRequireUtf8();
      case BINARY -> in.readByteArray();
      case DATE -> LocalDate.ofEpochDay(in.readSInt64());
      case TIMESTAMP -> Instant.ofEpochSecond(in.readSInt64(), readNanos());
      case TIMESTAMP_NTZ ->
          LocalDateTime.ofEpochSecond(in.readSInt64(), readNanos(), ZoneOffset.UTC);
      case YEAR_MONTH_INTERVAL -> Period.ofMonths(in.readSInt32()).normalized();
      case DAY_TIME_INTERVAL -> Duration.ofSeconds(in.readSInt64(), readNanos());
      case LIST -> readList(depth + 1);
      case MAP -> readMap(depth + 1);
      case STRUCT -> new StructValue(readList(depth + 1));
    };
  }

  private BigDecimal readDecimal() throws IOException {
    byte[] unscaled = in.readByteArray();
    if (unscaled.length > MAX_DECIMAL_BYTES) {
      throw GeneralError.LIMIT_EXCEEDED.with("A DECIMAL has at most 38 digits.");
    }
    return new BigDecimal(new BigInteger(unscaled), in.readSInt32());
  }

  private int readNanos() throws IOException {
    return Math.multiplyExact(in.readUInt32(), 1000);
  }

  private List<@Nullable Object> readList(int depth) throws IOException {
    List<@Nullable Object> elements = new ArrayList<>();
    for (int left = in.readUInt32(); left > 0; left--) {
      elements.add(read(depth));
    }
    return elements;
  }

  private Map<@Nullable Object, @Nullable Object> readMap(int depth) throws IOException {
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    for (int left = in.readUInt32(); left > 0; left--) {
      entries.put(read(depth), read(depth));
    }
    return entries;
  }
}
