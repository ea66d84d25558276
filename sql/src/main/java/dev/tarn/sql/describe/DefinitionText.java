package dev.tarn.sql.describe;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.names.Names;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.tables.ColumnKeys;
import dev.tarn.operations.tables.KeySpec;
import dev.tarn.operations.tables.StoredExpressions;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.tables.TableKeys;
import dev.tarn.operations.write.ColumnSupply;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.storage.schema.TableMetadata;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the parts of a definition as SQL that reads back the same. */
public final class DefinitionText {
  private DefinitionText() {}

  public static String string(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }

  static String name(ObjectName name) {
    return ColumnPath.of(name.parent().catalog(), name.parent().schema(), name.name()).toString();
  }

  static String names(List<String> names) {
    return names.stream().map(Names::quoteIfNeeded).collect(Collectors.joining(", ", "(", ")"));
  }

  static String comment(@Nullable String comment) {
    return comment == null ? "" : " COMMENT " + string(comment);
  }

  static String column(Field column) {
    return Names.quoteIfNeeded(column.name()) + " " + typeAndRules(column);
  }

  /** A key without its name. */
  static String key(KeySpec key) {
    KeySpec.Parent parent = key.parent();
    String text =
        parent == null
            ? "PRIMARY KEY " + names(key.columns())
            : "FOREIGN KEY %s REFERENCES %s %s"
                .formatted(names(key.columns()), name(parent.table()), names(parent.columns()));
    return key.rely() ? text + " RELY" : text;
  }

  /** Every constraint of a table, by name. */
  static Map<String, String> constraints(
      StatementContext context, TableHandle table, TableMetadata metadata) {
    Map<String, String> constraints = new TreeMap<>();
    StoredExpressions.checks(metadata)
        .forEach((name, condition) -> constraints.put(name, "CHECK (" + condition + ")"));
    for (KeySpec key : TableKeys.of(context.operation(), table, metadata)) {
      constraints.put(Objects.requireNonNull(key.name()), key(key));
    }
    return constraints;
  }

  static String type(DataType type) {
    if (type instanceof ArrayType array) {
      return "ARRAY<" + type(array.element()) + ">";
    }
    if (type instanceof MapType map) {
      return "MAP<" + type(map.key()) + ", " + type(map.value()) + ">";
    }
    if (type instanceof StructType struct) {
      return struct.fields().stream()
          .map(field -> Names.quoteIfNeeded(field.name()) + ": " + typeAndRules(field))
          .collect(Collectors.joining(", ", "STRUCT<", ">"));
    }
    return type.toString().toUpperCase(Locale.ROOT);
  }

  private static String typeAndRules(Field field) {
    String declared = field.metadataText(ColumnKeys.DECLARED_TYPE);
    if (declared != null && !field.type().isNested()) {
      declared = declared.toUpperCase(Locale.ROOT);
    }
    return (declared != null ? declared : type(field.type()))
        + (field.nullable() ? "" : " NOT NULL")
        + supply(field)
        + comment(field.metadataText(Field.COMMENT));
  }

  private static String supply(Field column) {
    Map<String, Object> metadata = column.metadata();
    if (ColumnSupply.isIdentity(column)) {
      return " GENERATED %s AS IDENTITY (START WITH %s INCREMENT BY %s)"
          .formatted(
              Boolean.TRUE.equals(metadata.get(ColumnKeys.IDENTITY_ALLOWS_VALUES))
                  ? "BY DEFAULT"
                  : "ALWAYS",
              metadata.get(ColumnKeys.IDENTITY_START),
              metadata.get(ColumnKeys.IDENTITY_STEP));
    }
    if (metadata.containsKey(ColumnKeys.GENERATED)) {
      return " GENERATED ALWAYS AS (" + metadata.get(ColumnKeys.GENERATED) + ")";
    }
    return metadata.containsKey(ColumnKeys.DEFAULT)
        ? " DEFAULT " + metadata.get(ColumnKeys.DEFAULT)
        : "";
  }
}
