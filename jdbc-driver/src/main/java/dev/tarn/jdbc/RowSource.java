package dev.tarn.jdbc;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Rows of wire values, read once. */
interface RowSource {
  /** Fills in the next row, if there is one. */
  boolean next(@Nullable Object[] row) throws SQLException;

  default void close() {}
}
