package dev.tarn.server.jdbc;

/** The byte before each value on the wire. It is the position here, so the order is fixed. */
enum Tag {
  NULL,
  FALSE,
  TRUE,
  BYTE,
  SHORT,
  INT,
  LONG,
  FLOAT,
  DOUBLE,
  DECIMAL,
  STRING,
  BINARY,
  DATE,
  TIMESTAMP,
  TIMESTAMP_NTZ,
  YEAR_MONTH_INTERVAL,
  DAY_TIME_INTERVAL,
  LIST,
  MAP,
  STRUCT
}
