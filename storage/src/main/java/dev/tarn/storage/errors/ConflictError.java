package dev.tarn.storage.errors;

import dev.tarn.model.errors.ErrorClass;

/** A transaction lost to a concurrent commit. Nothing of it was committed. */
public enum ConflictError implements ErrorClass {
  DELTA_CONCURRENT_APPEND,
  DELTA_CONCURRENT_DELETE_READ,
  DELTA_CONCURRENT_DELETE_DELETE,
  DELTA_CONCURRENT_TRANSACTION,
  DELTA_METADATA_CHANGED,
  DELTA_PROTOCOL_CHANGED;

  @Override
  public String sqlState() {
    return "2D521";
  }

  /** Whether the table's definition is unchanged, so that the same plan may run again. */
  public boolean concernsOnlyData() {
    return this != DELTA_METADATA_CHANGED && this != DELTA_PROTOCOL_CHANGED;
  }
}
