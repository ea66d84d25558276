package dev.tarn.model.predicates;

/** The values that a condition may take over a set of rows. */
public record Truth(boolean mayBeTrue, boolean mayBeFalse, boolean mayBeNull) {
  public static final Truth TRUE = new Truth(true, false, false);
  public static final Truth FALSE = new Truth(false, true, false);
  public static final Truth NULL = new Truth(false, false, true);
  public static final Truth ANY = new Truth(true, true, true);

  @SuppressWarnings("ArgumentSelectionDefectChecker") // Swapping them is the point.
  Truth not() {
    return new Truth(mayBeFalse, mayBeTrue, mayBeNull);
  }

  Truth and(Truth other) {
    return new Truth(
        mayBeTrue && other.mayBeTrue,
        mayBeFalse || other.mayBeFalse,
        (mayBeNull && (other.mayBeTrue || other.mayBeNull)) || (mayBeTrue && other.mayBeNull));
  }

  Truth or(Truth other) {
    return not().and(other.not()).not();
  }
}
