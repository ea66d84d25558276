package dev.tarn.jdbc;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A message from the server, or a part of one. Fields that we do not ask for are ignored. */
final class Reply {
  private final Map<?, ?> fields;

  Reply(Map<?, ?> fields) {
    this.fields = fields;
  }

  boolean has(String name) {
    return fields.get(name) != null;
  }

  String text(String name) {
    return (String) field(name);
  }

  long number(String name) {
    return ((Number) field(name)).longValue();
  }

  boolean flag(String name) {
    return Boolean.TRUE.equals(fields.get(name));
  }

  byte[] bytes(String name) {
    return (byte[]) field(name);
  }

  LongStream numbers(String name) {
    return ((List<?>) field(name)).stream().mapToLong(number -> ((Number) number).longValue());
  }

  Stream<String> texts(String name) {
    return has(name) ? ((List<?>) field(name)).stream().map(String.class::cast) : Stream.empty();
  }

  Stream<Reply> parts(String name) {
    return ((List<?>) field(name)).stream().map(part -> new Reply((Map<?, ?>) part));
  }

  /** This reply, unless it reports an error. */
  Reply orThrow() throws SQLException {
    if (has("errorClass")) {
      throw DriverError.exception(text("errorClass"), text("sqlState"), text("message"));
    }
    return this;
  }

  private Object field(String name) {
    return Objects.requireNonNull(fields.get(name), name);
  }
}
