package dev.tarn.operations.write;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.ExpressionCompiler;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.NestedSql;
import dev.tarn.operations.executor.Projection;
import dev.tarn.operations.executor.Query;
import dev.tarn.storage.json.LogJson;
import dev.tarn.storage.schema.SchemaFields;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.schema.TableProperties;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;

/** Enforces NOT NULL, CHECK constraints, and that a generated column has its expression's value. */
final class RowChecks {
  private static final String INVARIANT = "delta.invariants";

  private final ExpressionCompiler compiler;
  private final StructType schema;
  private final StringBuilder cases = new StringBuilder();

  /** {@code given} are the columns whose values the statement supplies. */
  RowChecks(ExpressionCompiler compiler, TableMetadata metadata, StructType given) {
    this.compiler = compiler;
    schema = metadata.schema();
    for (int i = 0; i < schema.size(); i++) {
      Field column = schema.field(i);
      notNull(ExecutorSql.column(i), column, ColumnPath.of(column.name()));
      String generation = ColumnSupply.generationOf(column);
      if (generation != null && given.indexOf(column.name()) >= 0) {
        String expected =
            TextLimits.apply(compiler.compile(generation, schema, column.type()), column);
        check(
            "Generated Column",
            Names.quoteIfNeeded(column.name()) + " <=> " + generation,
            "(" + ExecutorSql.column(i) + " IS NOT DISTINCT FROM " + expected + ")");
      }
    }
    metadata
        .properties()
        .forEach(
            (key, text) -> {
              if (key.startsWith(TableProperties.CONSTRAINT_PREFIX)) {
                check(key.substring(TableProperties.CONSTRAINT_PREFIX.length()), text);
              }
            });
    SchemaFields.all(schema)
        .map(field -> field.metadataText(INVARIANT))
        .filter(Objects::nonNull)
        .forEach(
            json ->
                check(
                    "EXPRESSION",
                    LogJson.requiredText(LogJson.parse(json).path("expression"), "expression")));
  }

  /**
   * The checks are part of a column's value. As a filter, the executor could move them below the
   * source's own filters and joins, to rows that are never written.
   */
  Query enforce(Query rows) {
    if (cases.isEmpty()) {
      return rows;
    }
    Projection checked = new Projection();
    boolean placed = false;
    for (int i = 0; i < schema.size(); i++) {
      String column = ExecutorSql.column(i);
      boolean here = !placed && schema.field(i).type() != Primitive.VOID;
      checked.add(schema.field(i), here ? "CASE" + cases + " ELSE " + column + " END" : column);
      placed |= here;
    }
    return checked.from(rows);
  }

  private void notNull(String sql, Field field, ColumnPath path) {
    if (!field.nullable()) {
      refuseNull(sql + " IS NULL", path);
    }
    if (field.type() instanceof StructType struct) {
      for (int i = 0; i < struct.size(); i++) {
        notNull(NestedSql.field(sql, i), struct.field(i), path.child(struct.field(i).name()));
      }
    } else {
      holdsForbiddenNull(sql, field.type(), true)
          .ifPresent(condition -> refuseNull(condition, path));
    }
  }

  /**
   * A condition for the elements, values and fields inside an array or map; empty if none applies.
   */
  private static Optional<String> holdsForbiddenNull(String sql, DataType type, boolean nullable) {
    List<String> conditions = new ArrayList<>();
    if (!nullable) {
      conditions.add(sql + " IS NULL");
    }
    if (type instanceof ArrayType array) {
      anyElement(sql, array.element(), array.containsNull()).ifPresent(conditions::add);
    } else if (type instanceof MapType map) {
      anyElement("map_values(" + sql + ")", map.value(), map.valueContainsNull())
          .ifPresent(conditions::add);
    } else if (type instanceof StructType struct) {
      for (int i = 0; i < struct.size(); i++) {
        holdsForbiddenNull(
                NestedSql.field(sql, i), struct.field(i).type(), struct.field(i).nullable())
            .ifPresent(inner -> conditions.add("(" + sql + " IS NOT NULL AND " + inner + ")"));
      }
    }
    return conditions.stream().reduce((left, right) -> "(" + left + " OR " + right + ")");
  }

  private static Optional<String> anyElement(String list, DataType element, boolean nullable) {
    if (holdsForbiddenNull("", element, nullable).isEmpty()) {
      return Optional.empty();
    }
    String each =
        NestedSql.eachElement(
            list, item -> holdsForbiddenNull(item, element, nullable).orElseThrow());
    return Optional.of("list_contains(" + each + ", true)");
  }

  private void refuseNull(String condition, ColumnPath path) {
    refuse(
        condition,
        WriteError.DELTA_NOT_NULL_CONSTRAINT_VIOLATED,
        ExecutorSql.string("NOT NULL constraint violated for column: " + path + "."));
  }

  private void check(String name, String text) {
    check(name, text, compiler.compile(text, schema, Primitive.BOOLEAN));
  }

  /** As in Delta, and unlike standard SQL, NULL fails a check. */
  private void check(String name, String text, String condition) {
    StringJoiner message = new StringJoiner(", ", "concat(", ")");
    message.add(
        ExecutorSql.string(
            "CHECK constraint %s (%s) violated by row with values:".formatted(name, text)));
    Projection.COLUMN_OR_STRING
        .matcher(condition)
        .results()
        .filter(match -> match.group(1) != null)
        .map(match -> Integer.parseInt(match.group(1)))
        .distinct()
        .sorted()
        .forEach(
            i ->
                message
                    .add(ExecutorSql.string("\n - " + schema.field(i).name() + " : "))
                    .add(shown(i)));
    refuse(
        condition + " IS NOT TRUE",
        WriteError.DELTA_VIOLATE_CONSTRAINT_WITH_VALUES,
        message.toString());
  }

  private String shown(int position) {
    String value =
        NestedSql.renameFields(
            ExecutorSql.column(position),
            schema.field(position).type(),
            NestedSql.FieldNames.POSITIONAL,
            NestedSql.FieldNames.DECLARED);
    return "coalesce(left(CAST(" + value + " AS VARCHAR), 1000), 'null')";
  }

  private void refuse(String condition, WriteError error, String messageSql) {
    cases
        .append(" WHEN ")
        .append(condition)
        .append(" THEN ")
        .append(ExecutorSql.raise(error, messageSql));
  }
}
