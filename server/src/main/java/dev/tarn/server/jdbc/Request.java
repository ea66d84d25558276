package dev.tarn.server.jdbc;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The fields of one call from our driver. Those that we do not ask for are ignored. */
record Request(Map<?, ?> fields) {
  static Request decode(byte[] body) {
    return new Request(checked("the request", ValueDecoder.decode(body), Map.class));
  }

  boolean has(String name) {
    return fields.get(name) != null;
  }

  String text(String name) {
    return checked(name, fields.get(name), String.class);
  }

  long number(String name) {
    return checked(name, fields.get(name), Number.class).longValue();
  }

  long numberOrZero(String name) {
    return has(name) ? number(name) : 0;
  }

  boolean flag(String name) {
    return Boolean.TRUE.equals(fields.get(name));
  }

  /** Empty if the field is missing. */
  List<?> list(String name) {
    return has(name) ? checked(name, fields.get(name), List.class) : List.of();
  }

  static <T> T checked(String what, @Nullable Object value, Class<T> kind) {
    if (!kind.isInstance(value)) {
      throw JdbcError.MALFORMED_REQUEST.with(
          "Expected a %s for %s.".formatted(kind.getSimpleName(), what));
    }
    return kind.cast(Objects.requireNonNull(value));
  }
}
