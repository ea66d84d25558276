package dev.tarn.operations.information;

import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.system.SystemTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One view of {@code information_schema}, in no catalog yet. */
record InformationView(String name, StructType columns, Function<Scope, Stream<Row>> rows) {
  /** A row that is built from left to right. */
  record Row(List<@Nullable Object> values) {
    static Row of(@Nullable Object... values) {
      return new Row(List.of()).and(values);
    }

    Row and(@Nullable Object... more) {
      List<@Nullable Object> longer = new ArrayList<>(values);
      Collections.addAll(longer, more);
      return new Row(longer);
    }
  }

  /** Columns are given as in {@code "name, position INT"}; one without a type is a string. */
  InformationView(String name, String columns, Function<Scope, Stream<Row>> rows) {
    this(
        name,
        new StructType(Stream.of(columns.split(", ")).map(InformationView::column).toList()),
        rows);
  }

  static String yesOrNo(boolean value) {
    return value ? "YES" : "NO";
  }

  SystemTable in(String catalog) {
    return SystemTable.of(
        ObjectName.of(catalog, InformationSchema.NAME, name),
        columns,
        context -> rows.apply(new Scope(context, catalog)).map(Row::values).toList());
  }

  private static Field column(String text) {
    String[] words = text.split(" ", -1);
    return new Field(words[0], words.length == 1 ? Primitive.STRING : Primitive.valueOf(words[1]));
  }
}
