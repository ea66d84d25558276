package dev.tarn.sql.change;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.model.types.TypedValue;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.Projection;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.tables.ColumnRules;
import dev.tarn.operations.write.ColumnSupply;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How an INSERT matches its rows to the table's columns.
 *
 * @param listed the column list; empty if there is none
 */
record InsertColumns(
    List<PartitionValue> partition, List<String> listed, boolean byName, boolean evolve) {
  /** An entry of the PARTITION clause. Without a value, the rows supply the column. */
  record PartitionValue(String column, @Nullable Expression value) {}

  /** The partition columns that have one value for all rows, by their exact names. */
  Map<String, TypedValue> fixedValues(Attempt attempt) {
    Map<String, TypedValue> fixed = new LinkedHashMap<>();
    Set<String> seen = new HashSet<>();
    for (PartitionValue entry : partition) {
      Field column = column(attempt, entry.column());
      if (!attempt.metadata().partitionColumns().contains(column.name())) {
        throw ChangeError.NON_PARTITION_COLUMN.with(
            Names.quote(column.name()) + " is not a partition column.");
      }
      if (!seen.add(column.name())) {
        throw GeneralError.COLUMN_ALREADY_EXISTS.with(
            "PARTITION names " + Names.quote(column.name()) + " twice.");
      }
      if (entry.value() != null) {
        Object value =
            attempt
                .planner()
                .evaluate(
                    new Expression.Cast(entry.value(), column.type(), Expression.CastMode.ASSIGN))
                .value();
        // The log keeps an empty partition value as NULL.
        fixed.put(column.name(), new TypedValue(column.type(), "".equals(value) ? null : value));
      }
    }
    return fixed;
  }

  /** The queries to write, in the table's types. */
  List<Query> plan(Attempt attempt, Relation source) {
    Map<String, TypedValue> fixed = fixedValues(attempt);
    TableInput input = attempt.input(evolve);
    List<Query> parts = new ArrayList<>();
    if (byName) {
      parts.add(input.byName(attempt.plan(source)));
    } else if (source instanceof Relation.Values values && InsertValues.hasDefault(values)) {
      StructType columns = receivers(attempt, fixed, values.rows().get(0).size());
      for (InsertValues.Part part : InsertValues.resolve(values, columns)) {
        Query rows = attempt.plan(part.values());
        parts.add(
            input.byPosition(
                part.isAllComputed() ? new Query(rows.sql(), StructType.of()) : rows,
                part.columns()));
      }
    } else {
      Query rows = attempt.plan(source);
      parts.add(input.byPosition(rows, receivers(attempt, fixed, rows.columns().size())));
    }
    return parts.stream().map(rows -> withFixed(rows, fixed)).toList();
  }

  /** The columns that the rows' values go to, in order. */
  private StructType receivers(Attempt attempt, Map<String, TypedValue> fixed, int given) {
    List<Field> columns =
        listed.isEmpty()
            ? attempt.schema().fields().stream()
                .filter(column -> !fixed.containsKey(column.name()))
                .toList()
            : listed.stream().map(name -> listedColumn(attempt, name)).toList();
    boolean fits =
        listed.isEmpty()
            ? columns.stream()
                .skip(given)
                .allMatch(
                    column ->
                        ColumnSupply.isComputed(column) || ColumnSupply.defaultOf(column) != null)
            : given == columns.size();
    if (!fits) {
      throw ChangeError.DELTA_INSERT_COLUMN_ARITY_MISMATCH.with(
          "The data has %d columns, but %d are needed: %s."
              .formatted(
                  given, columns.size(), String.join(", ", new StructType(columns).names())));
    }
    return new StructType(columns.subList(0, Math.min(given, columns.size())));
  }

  /** A column that evolution will add has no type yet. */
  private Field listedColumn(Attempt attempt, String name) {
    boolean added = attempt.schema().indexOf(name) < 0 && attempt.input(evolve).evolves();
    return added ? new Field(name, Primitive.VOID) : column(attempt, name);
  }

  private static Field column(Attempt attempt, String name) {
    StructType schema = attempt.schema();
    if (schema.indexOf(name) < 0) {
      throw ColumnRules.unresolved(List.of(name), name, schema);
    }
    return schema.field(schema.indexOf(name));
  }

  private static Query withFixed(Query rows, Map<String, TypedValue> fixed) {
    Projection all = Projection.keeping(rows.columns());
    fixed.forEach(
        (name, value) -> {
          if (rows.columns().indexOf(name) >= 0) {
            throw ChangeError.STATIC_PARTITION_COLUMN_IN_INSERT_COLUMN_LIST.with(
                "The column %s has a value in PARTITION, so the rows cannot give it too."
                    .formatted(Names.quote(name)));
          }
          all.add(new Field(name, value.type()), ExecutorSql.literal(value.type(), value.value()));
        });
    return fixed.isEmpty() ? rows : all.from(rows);
  }
}
