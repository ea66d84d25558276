package dev.tarn.sql.change;

import dev.tarn.sql.parser.QueryParser;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Reads what follows MERGE. */
final class MergeParser {
  private MergeParser() {}

  static MergeStatement parse(Tokens tokens, UnaryOperator<Relation> with) {
    boolean evolve = tokens.accept("WITH", "SCHEMA", "EVOLUTION");
    tokens.expect("INTO");
    Target target = Target.aliased(tokens, with);
    tokens.expect("USING");
    Relation source = QueryParser.source(tokens);
    tokens.expect("ON");
    Condition on = Condition.parse(tokens);
    Conditions.requireDeterministic(on.expression(), "the ON condition of MERGE");
    List<Clause> matched = new ArrayList<>();
    List<Clause> notMatched = new ArrayList<>();
    List<Clause> bySource = new ArrayList<>();
    do {
      tokens.expect("WHEN");
      if (tokens.accept("MATCHED")) {
        add(matched, change(tokens, true), ChangeError.NON_LAST_MATCHED_CLAUSE_OMIT_CONDITION);
      } else if (tokens.accept("NOT", "MATCHED", "BY", "SOURCE")) {
        add(
            bySource,
            change(tokens, false),
            ChangeError.NON_LAST_NOT_MATCHED_BY_SOURCE_CLAUSE_OMIT_CONDITION);
      } else if (tokens.accept("NOT", "MATCHED")) {
        tokens.accept("BY", "TARGET");
        add(
            notMatched,
            insert(tokens),
            ChangeError.NON_LAST_NOT_MATCHED_BY_TARGET_CLAUSE_OMIT_CONDITION);
      } else {
        throw tokens.expected("MATCHED or NOT MATCHED");
      }
    } while (tokens.at("WHEN"));
    return new MergeStatement(
        target, source, on, new MergeClauses(matched, notMatched, bySource), evolve);
  }

  private static void add(List<Clause> clauses, Clause clause, ChangeError unreachable) {
    if (clauses.stream().anyMatch(earlier -> !earlier.condition().isGiven())) {
      throw unreachable.with(
          "Of the clauses of one kind, only the last may be without a condition.");
    }
    clauses.add(clause);
  }

  private static Condition condition(Tokens tokens) {
    Condition condition = Condition.after("AND", tokens);
    Conditions.requireDeterministic(condition.expression(), "a WHEN condition of MERGE");
    tokens.expect("THEN");
    return condition;
  }

  private static Clause change(Tokens tokens, boolean hasSource) {
    Condition condition = condition(tokens);
    if (tokens.accept("DELETE")) {
      return Clause.delete(condition);
    }
    if (!tokens.accept("UPDATE", "SET")) {
      throw tokens.expected("UPDATE SET or DELETE");
    }
    boolean star = hasSource && tokens.accept("*");
    return new Clause(
        Clause.Action.UPDATE,
        condition,
        star ? List.of() : tokens.list(() -> Assignment.parse(tokens)));
  }

  private static Clause insert(Tokens tokens) {
    Condition condition = condition(tokens);
    tokens.expect("INSERT");
    if (tokens.accept("*")) {
      return new Clause(Clause.Action.INSERT, condition, List.of());
    }
    List<List<String>> names = tokens.enclosedList(tokens::dottedName);
    tokens.expect("VALUES");
    List<Expression> values = tokens.enclosedList(() -> Assignment.value(tokens));
    if (names.size() != values.size()) {
      throw ChangeError.DELTA_INSERT_COLUMN_ARITY_MISMATCH.with(
          "INSERT lists %d columns but %d values.".formatted(names.size(), values.size()));
    }
    return new Clause(
        Clause.Action.INSERT,
        condition,
        IntStream.range(0, names.size())
            .mapToObj(i -> new Assignment(names.get(i), values.get(i)))
            .toList());
  }
}
