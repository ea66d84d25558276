package dev.tarn.model.errors;

import org.jspecify.annotations.Nullable;

/** A failure that users see as {@code [ERROR_CLASS] message}. */
public final class TarnException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient ErrorClass errorClass;
  private final String detail;

  TarnException(ErrorClass errorClass, String detail, @Nullable Throwable cause) {
    super("[" + errorClass.label() + "] " + detail, cause);
    this.errorClass = errorClass;
    this.detail = detail;
  }

  public ErrorClass errorClass() {
    return errorClass;
  }

  /** The message without its class. */
  public String detail() {
    return detail;
  }
}
