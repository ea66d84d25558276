package dev.tarn.storage.schema;

import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.StructType;
import dev.tarn.storage.errors.StorageError;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Walks the fields of a type at every depth, also inside arrays and maps. */
public final class SchemaFields {
  private SchemaFields() {}

  public static Stream<Field> all(DataType type) {
    return types(type)
        .flatMap(part -> part instanceof StructType s ? s.fields().stream() : Stream.empty());
  }

  /** The type itself and all that it holds. */
  public static Stream<DataType> types(DataType type) {
    Stream<DataType> children = Stream.empty();
    if (type instanceof StructType struct) {
      children = struct.fields().stream().map(Field::type);
    } else if (type instanceof ArrayType array) {
      children = Stream.of(array.element());
    } else if (type instanceof MapType map) {
      children = Stream.of(map.key(), map.value());
    }
    return Stream.concat(Stream.of(type), children.flatMap(SchemaFields::types));
  }

  public static void requireStorable(StructType schema) {
    if (types(schema).anyMatch(DataType::isInterval)) {
      throw StorageError.DELTA_UNSUPPORTED_DATA_TYPES.with("A table cannot store intervals.");
    }
  }

  /** Changes every field, parents first. */
  public static StructType transform(StructType struct, UnaryOperator<Field> change) {
    List<Field> fields = new ArrayList<>();
    for (Field field : struct.fields()) {
      Field changed = change.apply(field);
      fields.add(changed.withType(inside(changed.type(), change)));
    }
    return new StructType(fields);
  }

  private static DataType inside(DataType type, UnaryOperator<Field> change) {
    if (type instanceof ArrayType array) {
      return new ArrayType(inside(array.element(), change), array.containsNull());
    }
    if (type instanceof MapType map) {
      return new MapType(
          inside(map.key(), change), inside(map.value(), change), map.valueContainsNull());
    }
    return type instanceof StructType struct ? transform(struct, change) : type;
  }
}
