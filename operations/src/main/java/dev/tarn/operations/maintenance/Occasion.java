package dev.tarn.operations.maintenance;

/** Why a table is being evaluated. */
public enum Occasion {
  BACKGROUND,
  /** RUN PREDICTIVE OPTIMIZATION, which waits for no grace period. */
  REQUESTED,
  /** The same with DRY RUN: the answer is that for {@link #REQUESTED}, and no work will run. */
  DRY_RUN
}
