package dev.tarn.sql.engine;

import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.ExpressionCompiler;
import dev.tarn.sql.parser.ExpressionParser;
import dev.tarn.sql.syntax.Expression;
import java.util.List;
import java.util.function.Supplier;

/** Compiles the expressions that tables store, for the statement that is running. */
record StoredExpressions(Supplier<StatementContext> context) implements ExpressionCompiler {
  @Override
  public String compile(String text, StructType columns, DataType type) {
    Expression value =
        new Expression.Cast(ExpressionParser.parse(text), type, Expression.CastMode.ASSIGN);
    return context.get().planner().compile(value, columns);
  }

  @Override
  public Predicate predicate(String text, StructType columns) {
    return context.get().planner().predicate(ExpressionParser.parse(text), columns, List.of());
  }
}
