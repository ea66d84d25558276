package dev.tarn.operations.catalogs;

/** What a CREATE does when its name is taken. */
public enum IfExists {
  FAIL,
  SKIP,
  REPLACE
}
