package dev.tarn.operations.layout;

import dev.tarn.model.errors.ErrorClass;

/** Statements about a table's layout that do not fit the table. */
public enum LayoutError implements ErrorClass {
  DELTA_OPTIMIZE_FULL_NOT_SUPPORTED("42601"),
  DELTA_CLUSTERING_WITH_ZORDER_BY("42613"),
  DELTA_NON_PARTITION_COLUMN_REFERENCE("42P10"),
  DELTA_ZORDERING_ON_PARTITION_COLUMN("42P10"),
  DELTA_ZORDERING_ON_COLUMN_WITHOUT_STATS("KD00D"),
  TABLE_NOT_PARTITIONED("42809"),
  REWRITE_ROW_COUNT_MISMATCH("XX001");

  private final String sqlState;

  LayoutError(String sqlState) {
    this.sqlState = sqlState;
  }

  @Override
  public String sqlState() {
    return sqlState;
  }
}
