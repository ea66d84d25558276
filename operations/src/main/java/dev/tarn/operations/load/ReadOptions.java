package dev.tarn.operations.load;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.write.ColumnSupply;
import java.nio.charset.Charset;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How to read some files: the user's options, and the columns that a table expects. */
public final class ReadOptions {
  private final Map<ReadOption, String> values;
  private final @Nullable StructType schema;
  private final StructType hints;
  private final StructType table;

  private ReadOptions(
      Map<ReadOption, String> values,
      @Nullable StructType schema,
      StructType hints,
      StructType table) {
    this.values = values;
    this.schema = schema;
    this.hints = hints;
    this.table = table;
  }

  /**
   * Checks the options' names.
   *
   * @param columnsParser reads text such as {@code id INT, name STRING}
   */
  public static ReadOptions of(
      List<Map.Entry<String, String>> given, Function<String, StructType> columnsParser) {
    Map<ReadOption, String> values = new EnumMap<>(ReadOption.class);
    for (Map.Entry<String, String> entry : given) {
      String earlier = values.put(ReadOption.named(entry.getKey()), entry.getValue());
      if (earlier != null && !earlier.equalsIgnoreCase(entry.getValue())) {
        throw LoadError.INVALID_OPTIONS.with(
            "The option %s is set twice, to '%s' and to '%s'."
                .formatted(ReadOption.named(entry.getKey()), earlier, entry.getValue()));
      }
    }
    String schema = values.get(ReadOption.SCHEMA);
    String hints = values.get(ReadOption.SCHEMA_HINTS);
    ReadOptions options =
        new ReadOptions(
            values,
            schema == null ? null : columnsParser.apply(schema),
            hints == null ? StructType.of() : columnsParser.apply(hints),
            StructType.of());
    options.choice(ReadOption.MODE, "FAILFAST");
    options.choice(ReadOption.SCHEMA_EVOLUTION_MODE, "none");
    return options;
  }

  /** Reads text as the table's types. Without a header, a CSV file has the table's columns. */
  public ReadOptions into(StructType target) {
    return schema == null && !flag(ReadOption.HEADER, true)
        ? byPosition(supplied(target))
        : new ReadOptions(values, schema, hints, target);
  }

  /** Reads a CSV file, by default without a header, as having these columns. */
  public ReadOptions byPosition(StructType columns) {
    choice(ReadOption.FORMAT, "csv");
    return new ReadOptions(withDefault(ReadOption.HEADER, "false"), columns, hints, table);
  }

  /** The columns whose values a table does not compute itself. */
  public static StructType supplied(StructType table) {
    return new StructType(
        table.fields().stream().filter(it -> !ColumnSupply.isComputed(it)).toList());
  }

  /** Leaves CSV columns as text, unless the user asked for types. */
  public ReadOptions asText() {
    return new ReadOptions(withDefault(ReadOption.INFER_TYPES, "false"), schema, hints, table);
  }

  private Map<ReadOption, String> withDefault(ReadOption option, String value) {
    Map<ReadOption, String> changed = new EnumMap<>(values);
    changed.putIfAbsent(option, value);
    return changed;
  }

  public boolean mergesSchema() {
    return flag(ReadOption.MERGE_SCHEMA, false);
  }

  /** The columns of the result, if the user fixed them. */
  @Nullable StructType schema() {
    return schema;
  }

  /** Refuses a hint of the user's that would have no effect. */
  void checkHints(StructType columns) {
    for (Field hint : hints.fields()) {
      int position = columns.indexOf(hint.name());
      if (position < 0) {
        throw LoadError.INVALID_OPTIONS.with(
            "schemaHints names %s, which the files do not have.%s"
                .formatted(
                    Names.quote(hint.name()), Names.suggestion(hint.name(), columns.names())));
      }
      DataType type = columns.field(position).type();
      if (!type.isNested() && !type.equals(hint.type())) {
        throw LoadError.INVALID_OPTIONS.with(
            "schemaHints cannot change %s from %s to %s here. Use CAST."
                .formatted(Names.quote(hint.name()), type, hint.type()));
      }
    }
  }

  @Nullable DataType declaredType(String column) {
    StructType known = schema != null ? schema : hints.indexOf(column) >= 0 ? hints : table;
    int position = known.indexOf(column);
    return position < 0 ? null : known.field(position).type();
  }

  boolean has(ReadOption option) {
    return values.containsKey(option);
  }

  @Nullable String text(ReadOption option) {
    return values.get(option);
  }

  boolean flag(ReadOption option, boolean fallback) {
    return has(option) ? "true".equalsIgnoreCase(choice(option, "true", "false")) : fallback;
  }

  @Nullable String choice(ReadOption option, String... allowed) {
    String value = values.get(option);
    if (value != null && Stream.of(allowed).noneMatch(value::equalsIgnoreCase)) {
      throw invalid(option, "'" + String.join("' or '", allowed) + "'");
    }
    return value;
  }

  /** A number of rows; zero if it is not set. */
  int count(ReadOption option) {
    String value = values.getOrDefault(option, "0");
    if (!value.matches("\\d{1,5}")) {
      throw invalid(option, "a number from 0 to 99999");
    }
    return Integer.parseInt(value);
  }

  /** One character; the empty string gives none. */
  @Nullable Character character(ReadOption option, @Nullable Character fallback) {
    String value = values.get(option);
    if (value == null) {
      return fallback;
    }
    if (!value.matches("[^\\r\\n]?")) {
      throw invalid(option, "one character");
    }
    return value.isEmpty() ? null : value.charAt(0);
  }

  /** SQL for a cell's text, or NULL if it is the text that stands for no value. */
  String withoutNullValue(String cell) {
    String nullValue = values.get(ReadOption.NULL_VALUE);
    return nullValue == null ? cell : "nullif(" + cell + ", " + ExecutorSql.string(nullValue) + ")";
  }

  Charset encoding() {
    try {
      return Charset.forName(values.getOrDefault(ReadOption.ENCODING, "UTF-8"));
    } catch (IllegalArgumentException unknown) {
      throw invalid(ReadOption.ENCODING, "a name such as 'UTF-8' or 'windows-1252'");
    }
  }

  TarnException invalid(ReadOption option, String expected) {
    return LoadError.INVALID_OPTIONS.with(
        "The option %s must be %s, not '%s'.".formatted(option, expected, values.get(option)));
  }
}
