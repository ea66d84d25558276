package dev.tarn.policies.lifecycle;

import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.predicates.Term;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/**
 * The rows that have reached the age of at least one rule, and that of every minimum. NULL has no
 * age, so it neither brings a row in nor lets one past a minimum.
 */
public record AgedRows(List<Rule> rules, List<Rule> minimums, Instant now) {
  public boolean isNone() {
    return rules.isEmpty();
  }

  public Predicate predicate() {
    if (isNone()) {
      return Predicate.FALSE;
    }
    Predicate due = Predicate.or(rules.stream().map(this::reached).toList());
    return Predicate.and(
        Stream.concat(Stream.of(due), minimums.stream().map(this::reached)).toList());
  }

  /** The rule that reaches furthest towards the present. There must be one. */
  public Rule strictest() {
    return Collections.max(rules, Comparator.comparing(rule -> rule.age().cutoff(now)));
  }

  /** No row from this time on is among them. */
  public Instant cutoff() {
    Rule strictest = strictest();
    return Stream.concat(
            Stream.of(strictest),
            minimums.stream().filter(rule -> rule.column().equals(strictest.column())))
        .map(rule -> TimeColumn.instantOf(rule.bound(now)))
        .min(Comparator.naturalOrder())
        .orElseThrow();
  }

  /** When a row that has this time in every rule's column joins them; empty if it never does. */
  public Optional<Instant> reachedBy(Instant time) {
    return rules.stream()
        .map(rule -> rule.reachedBy(time))
        .min(Comparator.naturalOrder())
        .map(
            due ->
                minimums.stream()
                    .map(rule -> rule.reachedBy(time))
                    .reduce(due, BinaryOperator.maxBy(Comparator.naturalOrder())));
  }

  private Predicate reached(Rule rule) {
    return new Predicate.Compare(
        Term.of(rule.column().path()), Predicate.Comparison.LESS, rule.bound(now));
  }
}
