package dev.tarn.sql.describe;

import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.Rows;
import dev.tarn.sql.parser.TypeParser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rows of a SHOW or DESCRIBE, as they are gathered. */
public final class Report {
  private final StructType columns;
  private final List<List<@Nullable Object>> rows = new ArrayList<>();

  public Report(StructType columns) {
    this.columns = columns;
  }

  /** The columns as a table's definition lists them. */
  public static Report of(String columns) {
    return new Report(TypeParser.parseColumns(columns));
  }

  public Report add(@Nullable Object... values) {
    rows.add(Arrays.asList(values));
    return this;
  }

  public Rows rows() {
    return Rows.of(columns, rows);
  }

  /** Properties in one cell. */
  static String text(Map<String, String> properties) {
    return properties.entrySet().stream()
        .map(property -> property.getKey() + "=" + property.getValue())
        .collect(Collectors.joining(",", "[", "]"));
  }
}
