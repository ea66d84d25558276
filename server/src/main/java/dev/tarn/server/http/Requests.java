package dev.tarn.server.http;

import dev.tarn.model.errors.GeneralError;
import org.jspecify.annotations.Nullable;

/** Checks that the routes of every subject make of what they are sent. */
public final class Requests {
  private Requests() {}

  public static <T> T required(String name, @Nullable T value) {
    if (value == null) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with("The request lacks " + name + ".");
    }
    return value;
  }

  public static boolean flag(String name, @Nullable String value) {
    if (value != null && !value.matches("(?i)true|false")) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "%s must be true or false, not '%s'.".formatted(name, value));
    }
    return Boolean.parseBoolean(value);
  }
}
