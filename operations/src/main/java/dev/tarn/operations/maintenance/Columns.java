package dev.tarn.operations.maintenance;

import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A report's columns, each with the way to its value, so that SQL and REST show the same. */
public final class Columns<T> {
  private final List<Field> fields = new ArrayList<>();
  private final List<Function<T, @Nullable Object>> values = new ArrayList<>();

  public StructType type() {
    return new StructType(fields);
  }

  public List<List<@Nullable Object>> rows(List<T> items) {
    return items.stream().map(this::row).toList();
  }

  /** The values by column name, without those that are null. */
  public Map<String, Object> named(T item) {
    Map<String, Object> named = new LinkedHashMap<>();
    for (int i = 0; i < fields.size(); i++) {
      Object value = values.get(i).apply(item);
      if (value != null) {
        named.put(fields.get(i).name(), value);
      }
    }
    return named;
  }

  private List<@Nullable Object> row(T item) {
    List<@Nullable Object> row = new ArrayList<>();
    values.forEach(value -> row.add(value.apply(item)));
    return row;
  }

  Columns<T> text(String name, Function<T, @Nullable Object> value) {
    return add(name, Primitive.STRING, item -> Objects.toString(value.apply(item), null));
  }

  Columns<T> time(String name, Function<T, @Nullable Instant> value) {
    return add(
        name,
        Primitive.TIMESTAMP,
        item ->
            Optional.ofNullable(value.apply(item))
                .map(time -> time.truncatedTo(ChronoUnit.MILLIS))
                .orElse(null));
  }

  Columns<T> count(String name, Function<T, @Nullable Long> value) {
    return add(name, Primitive.LONG, value::apply);
  }

  Columns<T> real(String name, Function<T, @Nullable Double> value) {
    return add(name, Primitive.DOUBLE, value::apply);
  }

  Columns<T> flag(String name, Function<T, Boolean> value) {
    return add(name, Primitive.BOOLEAN, value::apply);
  }

  Columns<T> list(String name, Function<T, List<?>> value) {
    return add(
        name,
        new ArrayType(Primitive.STRING),
        item -> value.apply(item).stream().map(String::valueOf).toList());
  }

  Columns<T> map(String name, Function<T, Map<String, String>> value) {
    return add(name, new MapType(Primitive.STRING, Primitive.STRING), value::apply);
  }

  Columns<T> table(Function<T, ObjectName> name, Function<T, UUID> id) {
    return text("catalog_name", item -> name.apply(item).parent().catalog())
        .text("schema_name", item -> name.apply(item).parent().schema())
        .text("table_id", id::apply)
        .text("table_name", item -> name.apply(item).name());
  }

  /** Adds the columns of a part. */
  <P> Columns<T> including(Columns<P> columns, Function<T, P> part) {
    fields.addAll(columns.fields);
    columns.values.forEach(value -> values.add(item -> value.apply(part.apply(item))));
    return this;
  }

  private Columns<T> add(String name, DataType type, Function<T, @Nullable Object> value) {
    fields.add(new Field(name, type));
    values.add(value);
    return this;
  }
}
