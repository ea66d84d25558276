package dev.tarn.model.names;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A column, or a struct field at any depth, by its exact logical names. */
public record ColumnPath(List<String> parts) {
  public ColumnPath {
    parts = List.copyOf(parts);
  }

  public static ColumnPath of(String... parts) {
    return new ColumnPath(List.of(parts));
  }

  public ColumnPath child(String field) {
    List<String> longer = new ArrayList<>(parts);
    longer.add(field);
    return new ColumnPath(longer);
  }

  @Override
  public String toString() {
    return parts.stream().map(Names::quoteIfNeeded).collect(Collectors.joining("."));
  }
}
