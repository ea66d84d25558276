package dev.tarn.storage.errors;

import dev.tarn.model.errors.ErrorClass;

/** The refusal of anything that would lose a held table's rows or history. */
public enum HoldError implements ErrorClass {
  LEGAL_HOLD;

  @Override
  public String sqlState() {
    return "55000";
  }
}
