package dev.tarn.jdbc;

import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes values in version 1 of the wire format, which docs/jdbc-protocol.md defines. */
final class ValueWriter {
  private final CodedOutputStream out;

  private ValueWriter(CodedOutputStream out) {
    this.out = out;
  }

  /** Encodes a value of a class that {@link BoundValues#of} gives. */
  static byte[] encode(Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    CodedOutputStream out = CodedOutputStream.newInstance(bytes, 256);
    try {
      new ValueWriter(out).write(value);
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private void write(@Nullable Object value) throws IOException {
    if (value == null) {
      tag(Tag.NULL);
    } else if (value instanceof Boolean) {
      tag((Boolean) value ? Tag.TRUE : Tag.FALSE);
    } else if (value instanceof Number) {
      writeNumber((Number) value);
    } else if (value instanceof String) {
      tag(Tag.STRING).writeStringNoTag((String) value);
    } else if (value instanceof byte[]) {
      tag(Tag.BINARY).writeByteArrayNoTag((byte[]) value);
    } else if (value instanceof List) {
      writeAll(Tag.LIST, (List<?>) value);
    } else if (value instanceof Object[]) {
      writeAll(Tag.STRUCT, Arrays.asList((Object[]) value));
    } else if (value instanceof Map) {
      Map<?, ?> entries = (Map<?, ?>) value;
      tag(Tag.MAP).writeUInt32NoTag(entries.size());
      for (Map.Entry<?, ?> entry : entries.entrySet()) {
        write(entry.getKey());
        write(entry.getValue());
      }
    } else {
      writeTemporal(value);
    }
  }

  private void writeNumber(Number number) throws IOException {
    if (number instanceof Byte) {
      tag(Tag.BYTE).writeSInt32NoTag(number.intValue());
    } else if (number instanceof Short) {
      tag(Tag.SHORT).writeSInt32NoTag(number.intValue());
    } else if (number instanceof Integer) {
      tag(Tag.INT).writeSInt32NoTag(number.intValue());
    } else if (number instanceof Long) {
      tag(Tag.LONG).writeSInt64NoTag(number.longValue());
    } else if (number instanceof Float) {
      tag(Tag.FLOAT).writeFloatNoTag(number.floatValue());
    } else if (number instanceof Double) {
      tag(Tag.DOUBLE).writeDoubleNoTag(number.doubleValue());
    } else {
      BigDecimal decimal = (BigDecimal) number;
      tag(Tag.DECIMAL).writeByteArrayNoTag(decimal.unscaledValue().toByteArray());
      out.writeSInt32NoTag(decimal.scale());
    }
  }

  @SuppressWarnings({
    "JavaInstantGetSecondsGetNano",
    "JavaDurationGetSecondsGetNano",
    "JavaLocalDateTimeGetNano"
  })
  private void writeTemporal(Object value) throws IOException {
    if (value instanceof LocalDate) {
      tag(Tag.DATE).writeSInt64NoTag(((LocalDate) value).toEpochDay());
    } else if (value instanceof Instant) {
      Instant instant = (Instant) value;
      writeSeconds(Tag.TIMESTAMP, instant.getEpochSecond(), instant.getNano());
    } else if (value instanceof LocalDateTime) {
      LocalDateTime time = (LocalDateTime) value;
      writeSeconds(Tag.TIMESTAMP_NTZ, time.toEpochSecond(ZoneOffset.UTC), time.getNano());
    } else if (value instanceof Period) {
      tag(Tag.YEAR_MONTH_INTERVAL).writeSInt32NoTag((int) ((Period) value).toTotalMonths());
    } else {
      Duration duration = (Duration) value;
      writeSeconds(Tag.DAY_TIME_INTERVAL, duration.getSeconds(), duration.getNano());
    }
  }

  private void writeSeconds(Tag tag, long seconds, int nanos) throws IOException {
    tag(tag).writeSInt64NoTag(seconds);
    out.writeUInt32NoTag(nanos / 1000);
  }

  private void writeAll(Tag tag, List<?> values) throws IOException {
    tag(tag).writeUInt32NoTag(values.size());
    for (Object value : values) {
      write(value);
    }
  }

  private CodedOutputStream tag(Tag tag) throws IOException {
    out.write((byte) tag.ordinal());
    return out;
  }
}
