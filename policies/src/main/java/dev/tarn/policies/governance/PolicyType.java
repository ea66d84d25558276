package dev.tarn.policies.governance;

/** What a policy does to the tables that it reaches. */
public enum PolicyType {
  ROW_FILTER,
  COLUMN_MASK,
  DELETE_ROWS,
  ARCHIVE_ROWS,
  RETAIN_ROWS,
  HOLD_ROWS;

  /** Whether it limits what some readers see, as opposed to how long rows live. */
  public boolean guards() {
    return this == ROW_FILTER || this == COLUMN_MASK;
  }

  /** Whether its body says {@code n unit AFTER alias}. */
  public boolean hasAge() {
    return !guards() && this != HOLD_ROWS;
  }

  /** As CREATE POLICY spells it. */
  public String keywords() {
    return name().replace('_', ' ');
  }
}
