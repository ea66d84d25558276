package dev.tarn.sql.change;

import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.model.types.TypedValue;
import dev.tarn.operations.executor.NestedSql;
import dev.tarn.operations.write.ColumnSupply;
import dev.tarn.sql.binding.BindingError;
import dev.tarn.sql.parser.ExpressionParser;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Relation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Resolves the word DEFAULT in VALUES, and converts each cell to its column's type. */
final class InsertValues {
  private InsertValues() {}

  /** Rows that leave the same generated and identity columns to the table. */
  record Part(Relation.Values values, StructType columns, boolean isAllComputed) {}

  static boolean isDefault(Expression value) {
    return value instanceof Expression.Name name
        && name.parts().size() == 1
        && name.parts().get(0).equalsIgnoreCase("default");
  }

  static boolean hasDefault(Relation.Values values) {
    return values.rows().stream().flatMap(List::stream).anyMatch(InsertValues::isDefault);
  }

  static Expression defaultOf(Field column) {
    String text = ColumnSupply.defaultOf(column);
    return text == null
        ? Expression.literal(TypedValue.NULL)
        : assigned(ExpressionParser.parse(text), column);
  }

  static List<Part> resolve(Relation.Values values, StructType columns) {
    int width = values.rows().get(0).size();
    Map<List<Field>, List<List<Expression>>> parts = new LinkedHashMap<>();
    for (List<Expression> row : values.rows()) {
      if (row.size() != width) {
        throw BindingError.INVALID_INLINE_TABLE.with(
            "A row of VALUES has %d columns, but the first has %d.".formatted(row.size(), width));
      }
      List<Field> given = new ArrayList<>();
      List<Expression> cells = new ArrayList<>();
      for (int i = 0; i < columns.size(); i++) {
        Field column = columns.field(i);
        boolean byDefault = isDefault(row.get(i));
        if (!byDefault || !ColumnSupply.isComputed(column)) {
          given.add(column);
          cells.add(byDefault ? defaultOf(column) : assigned(row.get(i), column));
        }
      }
      cells.addAll(row.subList(columns.size(), width));
      parts.computeIfAbsent(given, unused -> new ArrayList<>()).add(cells);
    }
    return parts.entrySet().stream()
        .map(part -> part(part.getValue(), new StructType(part.getKey())))
        .toList();
  }

  private static Part part(List<List<Expression>> rows, StructType columns) {
    boolean empty = rows.get(0).isEmpty();
    return new Part(
        new Relation.Values(
            empty ? Collections.nCopies(rows.size(), List.of(Conditions.TRUE)) : rows),
        columns,
        empty);
  }

  /** Structs are left for later, because evolution may add fields to the column. */
  private static Expression assigned(Expression value, Field column) {
    Expression bare = value instanceof Expression.Alias alias ? alias.operand() : value;
    return column.type() == Primitive.VOID || NestedSql.holdsStruct(column.type())
        ? bare
        : new Expression.Cast(bare, column.type(), Expression.CastMode.ASSIGN);
  }
}
