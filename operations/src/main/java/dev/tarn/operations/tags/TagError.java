package dev.tarn.operations.tags;

import dev.tarn.model.errors.ErrorClass;

/** Errors about tags and governed tags. */
public enum TagError implements ErrorClass {
  INVALID_PARAMETER_VALUE__UC_TAG_POLICY_VALUE_NOT_ALLOWED("22023"),
  INVALID_PARAMETER_VALUE__INVALID_TAG("22023"),
  TAG_ALREADY_EXISTS("42710"),
  TAG_NOT_FOUND("42704"),
  GOVERNED_TAG_ALREADY_EXISTS("42710"),
  GOVERNED_TAG_NOT_FOUND("42704"),
  OBJECT_NOT_FOUND("42704"),
  RULE_SET_CHANGED("40001");

  private final String sqlState;

  TagError(String sqlState) {
    this.sqlState = sqlState;
  }

  @Override
  public String sqlState() {
    return sqlState;
  }
}
