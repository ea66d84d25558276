package dev.tarn.model.predicates;

import dev.tarn.model.types.ValueOrder;
import java.util.List;

/**
 * A condition on a table's rows, in the forms that file statistics can judge. Constants are never
 * null, and have the type of the term that they are compared with. Logic has three values, as in
 * SQL.
 */
public sealed interface Predicate {
  Predicate TRUE = new Constant(Truth.TRUE);
  Predicate FALSE = new Constant(Truth.FALSE);
  Predicate NULL = new Constant(Truth.NULL);

  /** Stands for any condition that statistics cannot judge. */
  Predicate UNKNOWN = new Constant(Truth.ANY);

  /** Only this interface makes one, so that loading the two cannot deadlock. */
  final class Constant implements Predicate {
    final Truth truth;

    private Constant(Truth truth) {
      this.truth = truth;
    }
  }

  record And(List<Predicate> parts) implements Predicate {}

  record Or(List<Predicate> parts) implements Predicate {}

  record Not(Predicate negated) implements Predicate {}

  record IsNull(Term term) implements Predicate {}

  record Compare(Term term, Comparison comparison, Object value) implements Predicate {}

  /** The values are kept in order. */
  record In(Term term, List<Object> values) implements Predicate {
    public In {
      values = values.stream().sorted(ValueOrder::compare).toList();
    }
  }

  record StartsWith(Term term, String prefix) implements Predicate {}

  enum Comparison {
    EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL
  }

  static Predicate and(List<Predicate> parts) {
    return parts.size() == 1 ? parts.get(0) : new And(List.copyOf(parts));
  }

  static Predicate or(List<Predicate> parts) {
    return parts.size() == 1 ? parts.get(0) : new Or(List.copyOf(parts));
  }

  /** The values that this condition may take on the rows that the statistics describe. */
  default Truth judge(Statistics statistics) {
    return new Judge(statistics).judge(this);
  }

  /** False only if it is certain that no row matches. */
  default boolean mayMatch(Statistics statistics) {
    return judge(statistics).mayBeTrue();
  }

  /** True only if it is certain that every row matches. */
  default boolean mustMatch(Statistics statistics) {
    return judge(statistics).equals(Truth.TRUE);
  }
}
