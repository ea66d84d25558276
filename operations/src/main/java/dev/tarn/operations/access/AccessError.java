package dev.tarn.operations.access;

import dev.tarn.model.errors.ErrorClass;

/** Errors about principals, tokens and grants. */
public enum AccessError implements ErrorClass {
  PRINCIPAL_DOES_NOT_EXIST("42704"),
  PRINCIPAL_ALREADY_EXISTS("42710"),
  INVALID_PRINCIPAL_NAME("42602"),
  BUILT_IN_PRINCIPAL("42832"),
  GROUP_MEMBERSHIP_CYCLE("0LP01"),
  TOKEN_DOES_NOT_EXIST("42704"),
  INVALID_PRIVILEGE("0LP01"),
  PRIVILEGE_NOT_APPLICABLE_TO_ENTITY("0LP01");

  private final String sqlState;

  AccessError(String sqlState) {
    this.sqlState = sqlState;
  }

  @Override
  public String sqlState() {
    return sqlState;
  }
}
