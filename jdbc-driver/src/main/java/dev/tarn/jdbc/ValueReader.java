package dev.tarn.jdbc;

import com.google.protobuf.CodedInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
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

/** Reads values in version 1 of the wire format, which docs/jdbc-protocol.md defines. */
final class ValueReader {
  private static final Tag[] TAGS = Tag.values();

  private final CodedInputStream in;

  ValueReader(byte[] bytes) {
    in = CodedInputStream.newInstance(bytes);
  }

  @Nullable Object read() throws IOException {
    int code = in.readRawByte() & 0xff;
    if (code >= TAGS.length) {
      throw new IOException("Unknown tag " + code);
    }
    switch (TAGS[code]) {
      case NULL:
        return null;
      case FALSE:
        return false;
      case TRUE:
        return true;
      case BYTE:
        return (byte) in.readSInt32();
      case SHORT:
        return (short) in.readSInt32();
      case INT:
        return in.readSInt32();
      case LONG:
        return in.readSInt64();
      case FLOAT:
        return in.readFloat();
      case DOUBLE:
        return in.readDouble();
      case DECIMAL:
        return new BigDecimal(new BigInteger(in.readByteArray()), in.readSInt32());
      case STRING:
        return in.readString();
      case BINARY:
        return in.readByteArray();
      case DATE:
        return LocalDate.ofEpochDay(in.readSInt64());
      case TIMESTAMP:
        return Instant.ofEpochSecond(in.readSInt64(), readNanos());
      case TIMESTAMP_NTZ:
        return LocalDateTime.ofEpochSecond(in.readSInt64(), readNanos(), ZoneOffset.UTC);
      case YEAR_MONTH_INTERVAL:
        return Period.ofMonths(in.readSInt32()).normalized();
      case DAY_TIME_INTERVAL:
        return Duration.ofSeconds(in.readSInt64(), readNanos());
      case MAP:
        return readMap();
      default:
        // A struct is a list too: the column's type tells them apart.
        return readList();
    }
  }

  private int readNanos() throws IOException {
    return in.readUInt32() * 1000;
  }

  private List<@Nullable Object> readList() throws IOException {
    List<@Nullable Object> elements = new ArrayList<>();
    for (int left = in.readUInt32(); left > 0; left--) {
      elements.add(read());
    }
    return elements;
  }

  private Map<@Nullable Object, @Nullable Object> readMap() throws IOException {
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    for (int left = in.readUInt32(); left > 0; left--) {
      entries.put(read(), read());
    }
    return entries;
  }
}
