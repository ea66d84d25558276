package dev.tarn.server.jdbc;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A frame that is being filled. */
interface RowSink {
  /** Takes a row, and says whether there is room for another. */
  boolean add(List<@Nullable Object> row);
}
