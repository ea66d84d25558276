package dev.tarn.sql.parser;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads GROUP BY, and expands ROLLUP, CUBE and GROUPING SETS into plain sets. */
final class GroupingParser {
  private static final int MAX_SETS = 4096;

  private final Tokens tokens;
  private final List<Expression> keys = new ArrayList<>();

  private GroupingParser(Tokens tokens) {
    this.tokens = tokens;
  }

  static Relation.Grouping grouping(Tokens tokens) {
    return tokens.accept("ALL")
        ? new Relation.Grouping(true, List.of(), List.of())
        : new GroupingParser(tokens).read();
  }

  private Relation.Grouping read() {
    List<List<Expression>> sets = List.of(List.of());
    do {
      sets = product(sets, element(false));
    } while (tokens.accept(","));
    List<List<Expression>> singles = keys.stream().map(List::of).toList();
    if (tokens.accept("WITH", "ROLLUP")) {
      sets = rollup(singles);
    } else if (tokens.accept("WITH", "CUBE")) {
      sets = cube(singles);
    } else if (tokens.at("GROUPING", "SETS")) {
      sets = element(false);
    }
    return new Relation.Grouping(false, List.copyOf(keys), sets);
  }

  private List<List<Expression>> element(boolean inSets) {
    if (tokens.at("ROLLUP", "(") || tokens.at("CUBE", "(")) {
      boolean rollup = tokens.next().is("ROLLUP");
      List<List<Expression>> parts = tokens.enclosedList(this::set);
      return rollup ? rollup(parts) : cube(parts);
    }
    if (tokens.accept("GROUPING", "SETS")) {
      return tokens.enclosedList(() -> tokens.nested(() -> element(true))).stream()
          .flatMap(List::stream)
          .toList();
    }
    return List.of(
        inSets || tokens.at("(") ? set() : keep(List.of(ExpressionParser.expression(tokens))));
  }

  private List<Expression> set() {
    if (tokens.accept("(", ")")) {
      return List.of();
    }
    boolean enclosed = tokens.at("(");
    Expression value = ExpressionParser.expression(tokens);
    return keep(
        enclosed && value instanceof Expression.Call row && row.function().equals("struct")
            ? row.arguments()
            : List.of(value));
  }

  private List<Expression> keep(List<Expression> set) {
    keys.addAll(set);
    return set;
  }

  private static List<List<Expression>> rollup(List<List<Expression>> parts) {
    List<List<Expression>> sets = new ArrayList<>();
    for (int length = parts.size(); length >= 0; length--) {
      sets.add(parts.subList(0, length).stream().flatMap(List::stream).toList());
    }
    return sets;
  }

  private static List<List<Expression>> cube(List<List<Expression>> parts) {
    List<List<Expression>> sets = List.of(List.of());
    for (List<Expression> part : parts) {
      sets = product(sets, List.of(part, List.of()));
    }
    return sets;
  }

  private static List<List<Expression>> product(
      List<List<Expression>> left, List<List<Expression>> right) {
    if ((long) left.size() * right.size() > MAX_SETS) {
      throw GeneralError.LIMIT_EXCEEDED.with(
          "GROUP BY makes more than " + MAX_SETS + " grouping sets.");
    }
    List<List<Expression>> sets = new ArrayList<>();
    for (List<Expression> first : left) {
      right.forEach(second -> sets.add(Stream.concat(first.stream(), second.stream()).toList()));
    }
    return sets;
  }
}
