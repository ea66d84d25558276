package dev.tarn.policies.lifecycle;

/** What a life-cycle rule does to rows. */
public enum Effect {
  DELETE,
  ARCHIVE,
  /** Keeps rows from expiring until they have an age. */
  RETAIN,
  /** Keeps all rows and all history from everything. */
  HOLD
}
