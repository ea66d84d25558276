package dev.tarn.sql.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Walks over an expression's arguments. Subqueries are not entered. */
public final class Expressions {
  private Expressions() {}

  /** The expression and all that is inside it. */
  public static Stream<Expression> parts(Expression expression) {
    List<Expression> parts = new ArrayList<>();
    rewrite(
        expression,
        part -> {
          parts.add(part);
          return part;
        });
    return parts.stream();
  }

  /** Rebuilds the expression from its leaves up. */
  public static Expression rewrite(Expression expression, UnaryOperator<Expression> change) {
    UnaryOperator<Expression> inner = part -> rewrite(part, change);
    Expression rebuilt = expression;
    if (expression instanceof Expression.Call call) {
      rebuilt =
          new Expression.Call(
              call.name(),
              call.arguments().stream().map(inner).toList(),
              call.clauses(),
              call.position());
    } else if (expression instanceof Expression.Cast cast) {
      rebuilt = new Expression.Cast(inner.apply(cast.operand()), cast.type(), cast.mode());
    } else if (expression instanceof Expression.Alias alias) {
      rebuilt = new Expression.Alias(inner.apply(alias.operand()), alias.names());
    } else if (expression instanceof Expression.Lambda lambda) {
      rebuilt = new Expression.Lambda(lambda.variables(), inner.apply(lambda.body()));
    } else if (expression instanceof Expression.Subquery subquery) {
      rebuilt =
          new Expression.Subquery(
              subquery.kind(), subquery.values().stream().map(inner).toList(), subquery.query());
    }
    return change.apply(rebuilt);
  }
}
