package dev.tarn.sql.change;

import dev.tarn.sql.syntax.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What happens to the rows that meet a condition: one WHEN of a MERGE, or a whole DELETE or UPDATE.
 *
 * @param assignments empty for DELETE, and for {@code *} until it is expanded
 */
record Clause(Action action, Condition condition, List<Assignment> assignments) {
  enum Action {
    DELETE,
    UPDATE,
    INSERT
  }

  static Clause delete(Condition condition) {
    return new Clause(Action.DELETE, condition, List.of());
  }

  boolean isStar() {
    return action != Action.DELETE && assignments.isEmpty();
  }

  Clause rewritten(UnaryOperator<Expression> change) {
    return new Clause(
        action,
        new Condition(change.apply(condition.expression()), condition.text()),
        assignments.stream()
            .map(set -> new Assignment(set.name(), change.apply(set.value())))
            .toList());
  }
}
