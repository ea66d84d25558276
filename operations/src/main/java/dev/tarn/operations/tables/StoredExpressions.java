package dev.tarn.operations.tables;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.write.ColumnSupply;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.schema.TableProperties;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The SQL text that a table stores: defaults, generated columns and CHECK constraints. */
public final class StoredExpressions {
  private static final StructType NO_COLUMNS = StructType.of();

  private StoredExpressions() {}

  /** Each CHECK constraint's condition, by the constraint's name. */
  public static Map<String, String> checks(TableMetadata metadata) {
    Map<String, String> checks = new TreeMap<>();
    metadata
        .properties()
        .forEach(
            (key, condition) -> {
              if (key.startsWith(TableProperties.CONSTRAINT_PREFIX)) {
                checks.put(key.substring(TableProperties.CONSTRAINT_PREFIX.length()), condition);
              }
            });
    return checks;
  }

  /** Refuses a new table with an expression that no write could evaluate. */
  static void check(OperationContext context, TableMetadata metadata) {
    StructType schema = metadata.schema();
    for (Field column : schema.fields()) {
      checkDefault(context, column);
      checkGenerated(context, schema, column);
      checkIdentity(column);
    }
    checks(metadata).values().forEach(condition -> compileCheck(context, condition, schema));
  }

  /** The executor's SQL for a CHECK constraint's condition. */
  public static String compileCheck(
      OperationContext context, String condition, StructType columns) {
    try {
      return context.compiler().compile(condition, columns, Primitive.BOOLEAN);
    } catch (TarnException failure) {
      if (!failure.errorClass().label().startsWith("INCOMPATIBLE_DATA_FOR_TABLE")) {
        throw failure;
      }
      throw TableError.DELTA_NON_BOOLEAN_CHECK_CONSTRAINT.with(
          "CHECK (" + condition + ") is not a condition.", failure);
    }
  }

  /** Evaluates the column's default once, so that a bad one fails now and not at an INSERT. */
  public static void checkDefault(OperationContext context, Field column) {
    String text = column.metadataText(ColumnKeys.DEFAULT);
    if (text == null) {
      return;
    }
    try {
      String value = context.compiler().compile(text, NO_COLUMNS, column.type());
      context.execution().fetch(new Query("SELECT " + value + " AS c0", StructType.of(column)));
    } catch (TarnException failure) {
      throw TableError.INVALID_DEFAULT_VALUE.with(
          "The default of %s must be a %s that refers to no column. %s"
              .formatted(Names.quote(column.name()), column.type(), failure.detail()),
          failure);
    }
  }

  private static void checkGenerated(OperationContext context, StructType schema, Field column) {
    String text = column.metadataText(ColumnKeys.GENERATED);
    if (text == null) {
      return;
    }
    context.compiler().compile(text, schema, column.type());
    List<Field> plain =
        schema.fields().stream().filter(field -> !ColumnSupply.isComputed(field)).toList();
    try {
      context.compiler().compile(text, new StructType(plain), column.type());
    } catch (TarnException failure) {
      throw TableError.DELTA_INVALID_GENERATED_COLUMN_REFERENCES.with(
          "The generated column %s may not use a generated or identity column."
              .formatted(Names.quote(column.name())),
          failure);
    }
  }

  private static void checkIdentity(Field column) {
    if (!(column.metadata().get(ColumnKeys.IDENTITY_STEP) instanceof Number step)) {
      return;
    }
    if (column.type() != Primitive.LONG) {
      throw TableError.DELTA_IDENTITY_COLUMNS_UNSUPPORTED_DATA_TYPE.with(
          "The identity column %s must be BIGINT, not %s."
              .formatted(Names.quote(column.name()), column.type()));
    }
    if (step.longValue() == 0) {
      throw TableError.DELTA_IDENTITY_COLUMNS_ILLEGAL_STEP.with(
          "The identity column %s cannot increment by 0.".formatted(Names.quote(column.name())));
    }
  }
}
