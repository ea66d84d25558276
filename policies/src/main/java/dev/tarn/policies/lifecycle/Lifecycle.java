package dev.tarn.policies.lifecycle;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that a table's own rules and its policies say together about how long its rows live. */
public record Lifecycle(List<Rule> rules, List<Source> holds, List<Problem> problems) {
  public static final Lifecycle NONE = new Lifecycle(List.of(), List.of(), List.of());

  /** A policy's rows leave the disk this long after their deletion at the latest. */
  public static final Duration LONGEST_FILE_RETENTION = Duration.ofDays(7);

  public static Lifecycle of(List<Directive> directives, List<Source> holds) {
    List<Rule> rules = new ArrayList<>();
    List<Problem> problems = new ArrayList<>();
    for (Directive directive : directives) {
      List<TimeColumn> found = directive.columns();
      String fault = directive.fault() != null ? directive.fault() : faultOf(found);
      if (fault == null) {
        rules.add(new Rule(directive.source(), directive.effect(), directive.age(), found.get(0)));
      } else {
        problems.add(new Problem(directive.source(), directive.effect(), fault));
      }
    }
    return new Lifecycle(List.copyOf(rules), List.copyOf(holds), List.copyOf(problems));
  }

  private static @Nullable String faultOf(List<TimeColumn> found) {
    if (found.isEmpty()) {
      return "the table has no matching column";
    }
    if (found.size() > 1) {
      return "%d columns match, not one: %s"
          .formatted(found.size(), found.stream().map(TimeColumn::path).toList());
    }
    TimeColumn column = found.get(0);
    return column.holdsTimes()
        ? null
        : "the column %s is %s, not DATE, TIMESTAMP or TIMESTAMP_NTZ"
            .formatted(column.path(), column.type());
  }

  public boolean isHeld() {
    return !holds.isEmpty();
  }

  public List<Rule> rules(Effect effect) {
    return rules.stream().filter(rule -> rule.effect() == effect).toList();
  }

  public List<Problem> problems(Effect effect) {
    return problems.stream().filter(problem -> problem.effect() == effect).toList();
  }

  /** The earliest of the rules to delete or archive, or the longest minimum. */
  public Optional<Rule> prevailing(Effect effect, Instant now) {
    Comparator<Rule> byCutoff = Comparator.comparing(rule -> rule.age().cutoff(now));
    return rules(effect).stream().max(effect == Effect.RETAIN ? byCutoff.reversed() : byCutoff);
  }

  /** Whether any rule of this effect reaches the table, be it able to run or not. */
  public boolean covers(Effect effect) {
    return !rules(effect).isEmpty() || !problems(effect).isEmpty();
  }

  /** Whether a policy, and not only the table itself, wants rows deleted. */
  public boolean hasDeletePolicy() {
    return Stream.concat(
            rules(Effect.DELETE).stream().map(Rule::source),
            problems(Effect.DELETE).stream().map(Problem::source))
        .anyMatch(Source::isPolicy);
  }

  /** The same, with the chosen rules turned into problems. */
  public Lifecycle obstructed(java.util.function.Predicate<Rule> chosen, String reason) {
    Stream<Problem> added =
        rules.stream()
            .filter(chosen)
            .map(rule -> new Problem(rule.source(), rule.effect(), reason));
    return new Lifecycle(
        rules.stream().filter(chosen.negate()).toList(),
        holds,
        Stream.concat(problems.stream(), added).toList());
  }

  /** A minimum that cannot be judged keeps every row, as a hold does. */
  public AgedRows expired(Instant now) {
    boolean kept = isHeld() || !problems(Effect.RETAIN).isEmpty();
    return new AgedRows(kept ? List.of() : rules(Effect.DELETE), rules(Effect.RETAIN), now);
  }

  /** Archiving loses nothing, so neither holds nor minimums stop it. */
  public AgedRows archived(Instant now) {
    return new AgedRows(rules(Effect.ARCHIVE), List.of(), now);
  }

  /** Each expiry that a minimum or a hold outranks. */
  public List<String> conflicts(Instant now) {
    List<String> conflicts = new ArrayList<>();
    for (Rule expiry : rules(Effect.DELETE)) {
      holds.forEach(hold -> conflicts.add("HOLD ROWS (%s) outranks %s".formatted(hold, expiry)));
      for (Rule minimum : rules(Effect.RETAIN)) {
        if (!minimum.column().equals(expiry.column())
            || minimum.age().cutoff(now).isBefore(expiry.age().cutoff(now))) {
          conflicts.add("%s outranks %s".formatted(minimum, expiry));
        }
      }
    }
    return conflicts;
  }

  /** How long deleted rows stay on disk. The table's setting cannot stretch a policy. */
  public static Duration fileRetention(Duration ofTable, boolean byPolicy) {
    return byPolicy ? Collections.min(List.of(ofTable, LONGEST_FILE_RETENTION)) : ofTable;
  }
}
