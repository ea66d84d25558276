package dev.tarn.sql.change;

import dev.tarn.model.predicates.Predicate;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Expressions;
import dev.tarn.sql.syntax.Relation;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the target rows that a MERGE may touch or compare with.
 *
 * @param source the source's names; an expression that uses them is not the target's alone
 */
record MergeReach(Attempt attempt, Qualifier target, Qualifier source) {
  /** What the ON condition says about the target whatever the source holds. */
  List<Expression> ownConditions(Expression on) {
    return Conditions.conjuncts(on).stream()
        .filter(part -> !source.isNamedIn(part) && isOfTarget(part))
        .toList();
  }

  /** What its equalities say about the target, given the source's rows. */
  List<Expression> keyConditions(Expression on, Relation sourceRows) {
    KeyRanges keys = new KeyRanges(attempt, attempt.shape(target), sourceRows);
    List<Expression> implied = new ArrayList<>();
    for (Expression conjunct : Conditions.conjuncts(on)) {
      if (conjunct instanceof Expression.Call call
          && List.of("=", "<=>").contains(call.function())) {
        for (int side = 0; side < 2; side++) {
          Expression targetKey = call.arguments().get(side);
          Expression sourceKey = call.arguments().get(1 - side);
          if (hasColumn(targetKey)
              && hasColumn(sourceKey)
              && !source.isNamedIn(targetKey)
              && !target.isNamedIn(sourceKey)) {
            keys.implied(targetKey, sourceKey, call.function().equals("<=>"))
                .ifPresent(implied::add);
          }
        }
      }
    }
    return implied;
  }

  /**
   * Holds for rows that meet these conditions, and for those that a BY SOURCE clause may change.
   */
  Predicate predicate(List<Expression> matching, List<Clause> bySource) {
    List<Predicate> reached =
        new ArrayList<>(List.of(attempt.predicate(Conditions.and(matching), target)));
    for (Clause clause : bySource) {
      Expression condition = clause.condition().expression();
      reached.add(isOfTarget(condition) ? attempt.predicate(condition, target) : Predicate.UNKNOWN);
    }
    return Predicate.or(reached);
  }

  private boolean isOfTarget(Expression condition) {
    return attempt
        .columnsIfResolved(
            Relation.Select.of(List.of(Conditions.TRUE), attempt.shape(target), condition))
        .isPresent();
  }

  private static boolean hasColumn(Expression key) {
    return Expressions.parts(key).anyMatch(Expression.Name.class::isInstance);
  }
}
