package dev.tarn.model.types;

/** The types without parameters. */
public enum Primitive implements DataType {
  /** The type of a bare NULL. */
  VOID("void"),
  /** Values are {@link Boolean}. */
  BOOLEAN("boolean"),
  /** Values are {@link Byte}. */
  BYTE("tinyint"),
  /** Values are {@link Short}. */
  SHORT("smallint"),
  /** Values are {@link Integer}. */
  INT("int"),
  /** Values are {@link Long}. */
  LONG("bigint"),
  /** Values are {@link Float}. */
  FLOAT("float"),
  /** Values are {@link Double}. */
  DOUBLE("double"),
  /** Values are {@link String}. */
  STRING("string"),
  /** Values are {@code byte[]}. */
  BINARY("binary"),
  /** Values are {@link java.time.LocalDate}. */
  DATE("date"),
  /** Values are {@link java.time.Instant}, in whole microseconds. */
  TIMESTAMP("timestamp"),
  /** Values are {@link java.time.LocalDateTime}, in whole microseconds. */
  TIMESTAMP_NTZ("timestamp_ntz"),
  /** Values are {@link java.time.Period}. Tables cannot store them. */
  YEAR_MONTH_INTERVAL("interval year to month"),
  /** Values are {@link java.time.Duration}. Tables cannot store them. */
  DAY_TIME_INTERVAL("interval day to second");

  private final String text;

  Primitive(String text) {
    this.text = text;
  }

  @Override
  public String toString() {
    return text;
  }
}
