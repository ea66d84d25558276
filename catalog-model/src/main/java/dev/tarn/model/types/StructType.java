package dev.tarn.model.types;

import dev.tarn.model.names.Names;
import java.util.List;
import java.util.stream.Collectors;

/** A struct, or the columns of a row. Values are a {@link List} with one entry for each field. */
public record StructType(List<Field> fields) implements DataType {
  public StructType {
    fields = List.copyOf(fields);
  }

  public static StructType of(Field... fields) {
    return new StructType(List.of(fields));
  }

  public int size() {
    return fields.size();
  }

  public Field field(int position) {
    return fields.get(position);
  }

  public List<String> names() {
    return fields.stream().map(Field::name).toList();
  }

  /** The position of the first field of this name, ignoring case, or -1. */
  public int indexOf(String name) {
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).name().equalsIgnoreCase(name)) {
        return i;
      }
    }
    return -1;
  }

  @Override
  public String toString() {
    return fields.stream()
        .map(field -> Names.quoteIfNeeded(field.name()) + ":" + field.type())
        .collect(Collectors.joining(",", "struct<", ">"));
  }
}
