package dev.tarn.model.errors;

/** A stable kind of error that callers may branch on. Each subject lists its own in an enum. */
public interface ErrorClass {
  String name();

  String sqlState();

  /** The name that users see, which may have a sub-class after a dot. */
  default String label() {
    return name().replace("__", ".");
  }

  default TarnException with(String message) {
    return new TarnException(this, message, null);
  }

  default TarnException with(String message, Throwable cause) {
    return new TarnException(this, message, cause);
  }
}
