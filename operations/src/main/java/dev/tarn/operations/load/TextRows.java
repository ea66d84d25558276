package dev.tarn.operations.load;

/** The records of CSV or JSON files, as text. */
interface TextRows {
  /** All records, with a column {@code file} that has their file's place in the list. */
  String sql();

  /** One file's records, in order. */
  String sql(int file);

  SourceFile file(int file);

  /** The line on which a file's record starts. Both count from 1. */
  long line(int file, long record);
}
