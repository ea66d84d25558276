package dev.tarn.operations.access;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The cause of an error that denies access, which says what was asked of which object. */
public final class Refusal extends Exception {
  private static final long serialVersionUID = 1L;

  private final Privilege needed;
  private final String objectName;

  public Refusal(Privilege needed, String objectName) {
    super(needed.label() + " on " + objectName, null, false, false);
    this.needed = needed;
    this.objectName = objectName;
  }

  public static Optional<Refusal> behind(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .filter(Refusal.class::isInstance)
        .map(Refusal.class::cast)
        .findFirst();
  }

  public Privilege needed() {
    return needed;
  }

  /** The full name, without quotes. */
  public String objectName() {
    return objectName;
  }
}
