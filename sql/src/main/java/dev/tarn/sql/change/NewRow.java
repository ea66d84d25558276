package dev.tarn.sql.change;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.NestedSql;
import dev.tarn.operations.executor.Projection;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.tables.ColumnRules;
import dev.tarn.operations.write.ColumnSupply;
import dev.tarn.sql.functions.Expr;
import dev.tarn.sql.syntax.Expression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The row that one UPDATE or INSERT clause makes, from assigned values and the old row. */
final class NewRow {
  private final StructType schema;

  /** Where the query has each assigned value, and each old column that is needed. */
  private final Map<ColumnPath, Integer> values = new HashMap<>();

  private final Map<String, Integer> oldColumns = new HashMap<>();

  /** Adds what the row is made of to the selection. */
  NewRow(
      Attempt attempt,
      Qualifier target,
      Clause clause,
      Selection selection,
      UnaryOperator<Expression> guard) {
    schema = attempt.schema();
    boolean updates = clause.action() == Clause.Action.UPDATE;
    Map<ColumnPath, Field> fields = attempt.metadata().fieldsByPath();
    List<ColumnPath> assigned = new ArrayList<>();
    for (Assignment assignment : clause.assignments()) {
      ColumnPath path = ColumnRules.resolve(attempt.metadata(), assignment.nameIn(schema, target));
      requireNoOverlap(path, assigned);
      assigned.add(path);
      Field field = Objects.requireNonNull(fields.get(path));
      if (updates) {
        ColumnSupply.requireUpdatable(field);
        attempt.guards().requireUpdatable(path.parts().get(0), assignment.value(), target);
      }
      boolean byDefault =
          InsertValues.isDefault(assignment.value()) && schema.indexOf("default") < 0;
      if (!byDefault || !ColumnSupply.isComputed(field)) {
        values.put(
            path,
            selection.add(
                guard.apply(byDefault ? InsertValues.defaultOf(field) : assignment.value())));
      }
    }
    for (Field column : schema.fields()) {
      boolean replaced =
          values.containsKey(ColumnPath.of(column.name()))
              && !(column.type() instanceof StructType);
      if (updates && !replaced && ColumnSupply.generationOf(column) == null) {
        oldColumns.put(
            column.name(),
            selection.add(target.column(attempt.guards().storedName(column.name()))));
      }
    }
  }

  private static void requireNoOverlap(ColumnPath path, List<ColumnPath> earlier) {
    for (ColumnPath other : earlier) {
      if (isWithin(path, other) || isWithin(other, path)) {
        throw ChangeError.DELTA_CONFLICT_SET_COLUMN.with(
            "The assignments to %s and %s overlap."
                .formatted(Names.quote(other.parts()), Names.quote(path.parts())));
      }
    }
  }

  private static boolean isWithin(ColumnPath inner, ColumnPath outer) {
    return inner.parts().size() >= outer.parts().size()
        && inner.parts().subList(0, outer.parts().size()).equals(outer.parts());
  }

  /** The new rows, from the selection's. Columns that are left out are the table's to supply. */
  Query from(Query selected, Conversion conversion) {
    Projection row = new Projection();
    for (Field column : schema.fields()) {
      Integer old = oldColumns.get(column.name());
      ColumnPath path = ColumnPath.of(column.name());
      if (old != null || isTouched(path)) {
        row.add(
            column,
            value(
                path,
                column.type(),
                old == null ? null : sql(old),
                selected.columns(),
                conversion));
      }
    }
    return row.from(selected);
  }

  private String value(
      ColumnPath path,
      DataType type,
      @Nullable String old,
      StructType selected,
      Conversion conversion) {
    Integer position = values.get(path);
    if (position != null) {
      return conversion.convert(
          new Expr(selected.field(position).type(), sql(position)), type, old, path);
    }
    if (!isTouched(path)) {
      return old == null ? ExecutorSql.literal(type, null) : old;
    }
    Map<String, String> fields = new LinkedHashMap<>();
    for (Field field : ((StructType) type).fields()) {
      String before = old == null ? null : NestedSql.field(old, fields.size());
      fields.put(
          ExecutorSql.field(fields.size()),
          value(path.child(field.name()), field.type(), before, selected, conversion));
    }
    return NestedSql.pack(fields);
  }

  private boolean isTouched(ColumnPath path) {
    return values.keySet().stream().anyMatch(assigned -> isWithin(assigned, path));
  }

  private static String sql(int position) {
    return "source." + ExecutorSql.column(position);
  }
}
