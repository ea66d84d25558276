package dev.tarn.sql.change;

import dev.tarn.model.predicates.Predicate;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.Query;
import dev.tarn.sql.engine.TableFunction;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The WHERE of a DELETE or UPDATE: the condition to run, and what it says about files. */
record RowFilter(Expression condition, Predicate predicate) {
  /** Runs each uncorrelated {@code key IN (subquery)} first, so that its values prune files too. */
  static RowFilter of(Attempt attempt, Qualifier qualifier, Expression condition) {
    if (attempt
        .columnsIfResolved(
            Relation.Select.of(List.of(Conditions.TRUE), attempt.shape(qualifier), condition))
        .isEmpty()) {
      // Running it gives the error.
      return new RowFilter(condition, Predicate.UNKNOWN);
    }
    List<Expression> conjuncts = new ArrayList<>();
    List<Expression> implied = new ArrayList<>();
    for (Expression conjunct : Conditions.conjuncts(condition)) {
      if (conjunct instanceof Expression.Subquery in
          && in.kind() == Expression.SubqueryKind.IN
          && attempt.columnsIfResolved(in.query()).isPresent()) {
        Query keys = attempt.store(in.query());
        List<String> names =
            IntStream.range(0, keys.columns().size()).mapToObj(ExecutorSql::column).toList();
        Relation stored = new Relation.Renamed(new TableFunction.Source(keys, 0), "keys", names);
        conjuncts.add(
            new Expression.Subquery(
                in.kind(),
                in.values(),
                Relation.Select.of(List.of(Expression.star()), stored, null)));
        KeyRanges ranges = new KeyRanges(attempt, attempt.shape(qualifier), stored);
        for (int i = 0; i < names.size() && names.size() == in.values().size(); i++) {
          ranges
              .implied(in.values().get(i), Expression.name(names.get(i)), false)
              .ifPresent(implied::add);
        }
      } else {
        conjuncts.add(conjunct);
      }
    }
    implied.addAll(conjuncts);
    return new RowFilter(
        Conditions.and(conjuncts), attempt.predicate(Conditions.and(implied), qualifier));
  }
}
