package dev.tarn.policies.maintenance;

/** What became of an evaluation. */
public enum Verdict {
  /** It ran; in a dry run, it would. */
  RUN,
  /** It is not worth doing, or not wanted. */
  SKIP,
  /** It is worth doing, and waits for its turn. */
  DEFER,
  FAILED
}
