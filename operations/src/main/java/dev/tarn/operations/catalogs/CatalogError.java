package dev.tarn.operations.catalogs;

import dev.tarn.model.errors.ErrorClass;

/** Errors about names and the objects that hold them. */
public enum CatalogError implements ErrorClass {
  CATALOG_NOT_FOUND("42P08"),
  SCHEMA_NOT_FOUND("42704"),
  TABLE_OR_VIEW_NOT_FOUND("42P01"),
  ROUTINE_NOT_FOUND("42883"),
  EXTERNAL_LOCATION_DOES_NOT_EXIST("42704"),
  CATALOG_ALREADY_EXISTS("42710"),
  SCHEMA_ALREADY_EXISTS("42P06"),
  TABLE_OR_VIEW_ALREADY_EXISTS("42P07"),
  ROUTINE_ALREADY_EXISTS("42723"),
  EXTERNAL_LOCATION_ALREADY_EXISTS("42710"),
  CATALOG_NOT_EMPTY("2BP01"),
  SCHEMA_NOT_EMPTY("2BP01"),
  EXTERNAL_LOCATION_IN_USE("2BP01"),
  INVALID_SCHEMA_OR_RELATION_NAME("42602"),
  EXPECT_TABLE_NOT_VIEW("42809"),
  EXPECT_VIEW_NOT_TABLE("42809"),
  INVALID_TEMP_OBJ_REFERENCE("42K0F"),
  LOCATION_OVERLAP("22023"),
  VOLUME_DOES_NOT_EXIST("42704"),
  VOLUME_ALREADY_EXISTS("42710");

  private final String sqlState;

  CatalogError(String sqlState) {
    this.sqlState = sqlState;
  }

  @Override
  public String sqlState() {
    return sqlState;
  }
}
