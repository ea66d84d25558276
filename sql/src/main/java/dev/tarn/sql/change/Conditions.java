package dev.tarn.sql.change;

import dev.tarn.model.types.TypedValue;
import dev.tarn.sql.functions.Functions;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Expressions;
import java.util.List;

/** Builds conditions and takes them apart. */
final class Conditions {
  static final Expression TRUE = Expression.literal(TypedValue.of(true));
  static final Expression FALSE = Expression.literal(TypedValue.of(false));

  private Conditions() {}

  static List<Expression> conjuncts(Expression condition) {
    return condition instanceof Expression.Call call && call.function().equals("and")
        ? call.arguments().stream().flatMap(part -> conjuncts(part).stream()).toList()
        : List.of(condition);
  }

  static Expression and(List<Expression> parts) {
    return parts.size() > 1 ? Expression.call("and", parts) : parts.isEmpty() ? TRUE : parts.get(0);
  }

  /** Refuses a condition that could differ between the times that a statement evaluates it. */
  static void requireDeterministic(Expression condition, String place) {
    Expressions.parts(condition)
        .forEach(
            part -> {
              if (part instanceof Expression.Call call
                  && Functions.scalar(call.function())
                      .filter(function -> !function.isDeterministic())
                      .isPresent()) {
                throw ChangeError.DELTA_NON_DETERMINISTIC_FUNCTION_NOT_SUPPORTED.with(
                    "%s%s is not deterministic, so it cannot stand in %s."
                        .formatted(call.function(), call.position().suffix(), place));
              }
            });
  }
}
