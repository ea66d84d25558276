package dev.tarn.operations.information;

import dev.tarn.model.names.ObjectName;
import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.system.SystemTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One view of {@code information_schema}, in no catalog yet. */
record InformationView(String name, StructType columns, Function<Sight, Stream<Row>> rows) {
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
  InformationView(String name, String columns, Function<Sight, Stream<Row>> rows) {
    this(
        name,
        new StructType(Stream.of(columns.split(", ")).map(InformationView::column).toList()),
        rows);
  }

  static String yesOrNo(boolean value) {
    return value ? "YES" : "NO";
  }

  SystemTable in(String catalog) {
    return new InCatalog(this, ObjectName.of(catalog, InformationSchema.NAME, name));
  }

  private record InCatalog(InformationView view, ObjectName name) implements SystemTable {
    @Override
    public StructType columns() {
      return view.columns;
    }

    @Override
    public List<List<@Nullable Object>> rows(OperationContext context) {
      return rows(context, Predicate.TRUE).toList();
    }

    @Override
    public void scan(
        OperationContext context, Predicate filter, Consumer<List<@Nullable Object>> visitor) {
      rows(context, filter).forEach(visitor);
    }

    private Stream<List<@Nullable Object>> rows(OperationContext context, Predicate filter) {
      return view.rows.apply(new Sight(context, name.parent().catalog(), filter)).map(Row::values);
    }
  }

  private static Field column(String text) {
    String[] words = text.split(" ", -1);
    return new Field(words[0], words.length == 1 ? Primitive.STRING : Primitive.valueOf(words[1]));
  }
}
