package dev.tarn.operations.executor;

import dev.tarn.model.types.StructType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stream of rows, read once. Values have the Java classes that their types name. */
public interface Rows extends AutoCloseable {
  StructType columns();

  /** The next row, or null after the last. */
  @Nullable List<@Nullable Object> next();

  @Override
  void close();

  /** Reads the rest into memory. */
  default List<List<@Nullable Object>> remaining() {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (List<@Nullable Object> row = next(); row != null; row = next()) {
      rows.add(row);
    }
    return rows;
  }

  static Rows of(StructType columns, List<? extends List<@Nullable Object>> rows) {
    Iterator<? extends List<@Nullable Object>> remaining = rows.iterator();
    return new Rows() {
      @Override
      public StructType columns() {
        return columns;
      }

      @Override
      public @Nullable List<@Nullable Object> next() {
        return remaining.hasNext() ? remaining.next() : null;
      }

      @Override
      public void close() {}
    };
  }
}
