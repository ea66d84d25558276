package dev.tarn.operations.columns;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.metastore.KeyConstraint;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.tables.ColumnKeys;
import dev.tarn.operations.tables.PropertyRules;
import dev.tarn.operations.tables.StoredExpressions;
import dev.tarn.operations.tables.TableError;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.statistics.StatisticsColumns;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The parts of a table's definition that name a column, and so must follow it or hold it still. */
final class Dependents {
  private Dependents() {}

  /** Refuses a change to a field that a CHECK constraint or a generated column uses. */
  static void requireUnused(OperationContext context, TableMetadata metadata, List<String> name) {
    StructType schema = metadata.schema();
    List<String> field = FieldEditor.nearestField(schema, name);
    // An expression uses the field if it no longer compiles when the field has another name.
    StructType without =
        FieldEditor.change(schema, field, old -> old.withName(UUID.randomUUID().toString()));
    StoredExpressions.checks(metadata)
        .forEach(
            (check, condition) -> {
              if (breaks(context, condition, Primitive.BOOLEAN, schema, without)) {
                throw TableError.DELTA_CONSTRAINT_DEPENDENT_COLUMN_CHANGE.with(
                    "The constraint %s (%s) uses %s. Drop the constraint first."
                        .formatted(Names.quote(check), condition, Names.quote(name)));
              }
            });
    for (Field column : schema.fields()) {
      String text = column.metadataText(ColumnKeys.GENERATED);
      if (text != null && breaks(context, text, column.type(), schema, without)) {
        throw TableError.DELTA_GENERATED_COLUMNS_DEPENDENT_COLUMN_CHANGE.with(
            "The generated column %s (%s) uses %s."
                .formatted(Names.quote(column.name()), text, Names.quote(name)));
      }
    }
  }

  /** The primary and foreign keys that include the column. */
  static List<KeyConstraint> keys(TableHandle table, TableMetadata metadata, List<String> name) {
    String physical = metadata.physicalPath(ColumnPath.of(name.get(0))).get(0);
    return table.keys().stream()
        .filter(key -> name.size() == 1 && key.columns().contains(physical))
        .toList();
  }

  static void requireNotIn(List<KeyConstraint> keys, List<String> name) {
    if (!keys.isEmpty()) {
      throw TableError.KEY_CONSTRAINT_IN_USE.with(
          "%s is part of the key %s. Drop the constraint first."
              .formatted(Names.quote(name), Names.quote(keys.get(0).name())));
    }
  }

  /** Brings the properties that list columns in line with a rename, or with no new name a drop. */
  static TableMetadata followInProperties(
      TableMetadata metadata, List<String> name, @Nullable String newName) {
    TableMetadata changed = metadata;
    for (Map.Entry<String, String> property : metadata.properties().entrySet()) {
      String key = property.getKey();
      if (!PropertyRules.listsColumns(key)) {
        continue;
      }
      StringJoiner columns = new StringJoiner(",");
      for (ColumnPath column : StatisticsColumns.parse(property.getValue())) {
        if (!liesIn(column, name)) {
          columns.add(column.toString());
        } else if (newName != null) {
          List<String> parts = new ArrayList<>(column.parts());
          parts.set(name.size() - 1, newName);
          columns.add(new ColumnPath(parts).toString());
        }
      }
      changed = changed.withProperty(key, columns.length() == 0 ? null : columns.toString());
    }
    return changed;
  }

  /** Whether the column is the named one, or a field inside it. */
  static boolean liesIn(ColumnPath column, List<String> name) {
    return name.size() <= column.parts().size()
        && IntStream.range(0, name.size())
            .allMatch(i -> name.get(i).equalsIgnoreCase(column.parts().get(i)));
  }

  private static boolean breaks(
      OperationContext context, String text, DataType type, StructType before, StructType after) {
    context.compiler().compile(text, before, type);
    try {
      context.compiler().compile(text, after, type);
      return false;
    } catch (TarnException unresolved) {
      return true;
    }
  }
}
