package dev.tarn.sql.change;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.model.types.TypedValue;
import dev.tarn.operations.executor.Execution;
import dev.tarn.operations.executor.Query;
import dev.tarn.sql.functions.Coercion;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Expressions;
import dev.tarn.sql.syntax.Relation;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Turns {@code target key = source key} into a condition on the target alone, to prune its files.
 */
record KeyRanges(Attempt attempt, Relation target, Relation source) {
  /** Up to this many keys are listed, which skips files between them too. */
  private static final int MOST_LISTED = 256;

  /** Empty unless the first key is of the target alone and the second of the stored source. */
  Optional<Expression> implied(Expression targetKey, Expression sourceKey, boolean nullsMatch) {
    if (Expressions.parts(sourceKey).anyMatch(Expression.Subquery.class::isInstance)) {
      return Optional.empty();
    }
    return typeOf(targetKey, target)
        .flatMap(
            left -> typeOf(sourceKey, source).flatMap(right -> Coercion.forComparison(left, right)))
        .filter(type -> !type.isNested() && type != Primitive.VOID)
        .flatMap(type -> among(targetKey, sourceKey, type))
        .map(
            among ->
                nullsMatch
                    ? Expression.call("or", among, Expression.call("isnull", targetKey))
                    : among);
  }

  private Optional<DataType> typeOf(Expression value, Relation rows) {
    return attempt
        .columnsIfResolved(Relation.Select.of(List.of(value), rows, null))
        .map(columns -> columns.field(0).type());
  }

  private Optional<Expression> among(Expression targetKey, Expression sourceKey, DataType type) {
    // Keys are ordered in the type that they are compared in: as text, '10' is below '9'.
    Expression key = new Expression.Cast(sourceKey, type, Expression.CastMode.CAST);
    Query keys = attempt.plan(Relation.Select.of(List.of(key), source, null));
    Execution execution = attempt.context().operation().execution();
    Field field = keys.columns().field(0);
    String from = " FROM (" + keys.sql() + ") WHERE c0 IS NOT NULL";
    try {
      List<Expression> listed =
          literals(
              execution,
              new Query(
                  "SELECT DISTINCT c0" + from + " LIMIT " + (MOST_LISTED + 1), keys.columns()));
      if (listed.size() <= MOST_LISTED) {
        return Optional.of(
            listed.isEmpty()
                ? Conditions.FALSE
                : Expression.call(
                    "in", Stream.concat(Stream.of(targetKey), listed.stream()).toList()));
      }
      List<Expression> bounds =
          literals(
              execution,
              new Query("SELECT min(c0) AS c0, max(c0) AS c1" + from, StructType.of(field, field)));
      return Optional.of(
          Expression.call(
              "and",
              Expression.call(">=", targetKey, bounds.get(0)),
              Expression.call("<=", targetKey, bounds.get(1))));
    } catch (TarnException e) {
      // A key may fail on a row that another condition rules out; the statement itself will tell.
      if (e.errorClass().sqlState().startsWith("22")) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private static List<Expression> literals(Execution execution, Query query) {
    DataType type = query.columns().field(0).type();
    return execution.fetch(query).stream()
        .flatMap(List::stream)
        .map(value -> Expression.literal(new TypedValue(type, value)))
        .toList();
  }
}
