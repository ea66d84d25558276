package dev.tarn.server.jdbc;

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
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the model's values in version 1 of the format that docs/jdbc-protocol.md defines. */
final class ValueEncoder {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final CodedOutputStream out = CodedOutputStream.newInstance(bytes);

  static byte[] encode(Object value) {
    ValueEncoder encoder = new ValueEncoder();
    encoder.add(value);
    return encoder.toBytes();
  }

  void add(@Nullable Object value) {
    try {
      write(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  int size() {
    return out.getTotalBytesWritten();
  }

  byte[] toBytes() {
    try {
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private void write(@Nullable Object value) throws IOException {
    if (value == null) {
      tag(Tag.NULL);
    } else if (value instanceof String text) {
      tag(Tag.STRING).writeStringNoTag(text);
    } else if (value instanceof Number number) {
      writeNumber(number);
    } else if (value instanceof Boolean truth) {
      tag(truth ? Tag.TRUE : Tag.FALSE);
    } else if (value instanceof LocalDate date) {
      tag(Tag.DATE).writeSInt64NoTag(date.toEpochDay());
    } else if (value instanceof Instant instant) {
      writeTime(Tag.TIMESTAMP, instant);
    } else if (value instanceof LocalDateTime time) {
      writeTime(Tag.TIMESTAMP_NTZ, time.toInstant(ZoneOffset.UTC));
    } else if (value instanceof Duration length) {
      writeTime(Tag.DAY_TIME_INTERVAL, Instant.EPOCH.plus(length));
    } else if (value instanceof Period period) {
      tag(Tag.YEAR_MONTH_INTERVAL).writeSInt32NoTag(Math.toIntExact(period.toTotalMonths()));
    } else if (value instanceof byte[] binary) {
      tag(Tag.BINARY).writeByteArrayNoTag(binary);
    } else if (value instanceof Map<?, ?> entries) {
      tag(Tag.MAP).writeUInt32NoTag(entries.size());
      for (Map.Entry<?, ?> entry : entries.entrySet()) {
        write(entry.getKey());
        write(entry.getValue());
      }
    } else {
      List<?> elements = (List<?>) value;
      tag(Tag.LIST).writeUInt32NoTag(elements.size());
      for (Object element : elements) {
        write(element);
      }
    }
  }

  private void writeNumber(Number number) throws IOException {
    if (number instanceof Long whole) {
      tag(Tag.LONG).writeSInt64NoTag(whole);
    } else if (number instanceof Double real) {
      tag(Tag.DOUBLE).writeDoubleNoTag(real);
    } else if (number instanceof Integer whole) {
      tag(Tag.INT).writeSInt32NoTag(whole);
    } else if (number instanceof BigDecimal decimal) {
      tag(Tag.DECIMAL).writeByteArrayNoTag(decimal.unscaledValue().toByteArray());
      out.writeSInt32NoTag(decimal.scale());
    } else if (number instanceof Float real) {
      tag(Tag.FLOAT).writeFloatNoTag(real);
    } else if (number instanceof Short whole) {
      tag(Tag.SHORT).writeSInt32NoTag(whole);
    } else {
      tag(Tag.BYTE).writeSInt32NoTag((Byte) number);
    }
  }

  private void writeTime(Tag tag, Instant time) throws IOException {
    tag(tag).writeSInt64NoTag(time.getEpochSecond());
    out.writeUInt32NoTag(time.getNano() / 1000);
  }

  private CodedOutputStream tag(Tag tag) throws IOException {
    out.write((byte) tag.ordinal());
    return out;
  }
}
