package dev.tarn.sql.change;

import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.Rows;
import dev.tarn.sql.engine.Result;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one row of counts that a statement reports. The first is its update count. */
record Counts(StructType columns) {
  static final Counts AFFECTED = of("num_affected_rows");
  static final Counts INSERTED = of("num_affected_rows", "num_inserted_rows");
  static final Counts MERGED =
      of("num_affected_rows", "num_updated_rows", "num_deleted_rows", "num_inserted_rows");

  private static Counts of(String... names) {
    return new Counts(
        new StructType(Stream.of(names).map(name -> new Field(name, Primitive.LONG)).toList()));
  }

  Result result(long... counts) {
    List<@Nullable Object> row = new ArrayList<>(Arrays.stream(counts).boxed().toList());
    return Result.changed(counts[0], Rows.of(columns, List.of(row)));
  }
}
