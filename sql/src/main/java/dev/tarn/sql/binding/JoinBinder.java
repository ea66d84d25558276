package dev.tarn.sql.binding;

import dev.tarn.model.names.Names;
import dev.tarn.model.types.Primitive;
import dev.tarn.sql.algebra.Algebra;
import dev.tarn.sql.algebra.SubqueryOperator;
import dev.tarn.sql.functions.Functions;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Position;
import dev.tarn.sql.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;

/** Binds joins: ON, USING, NATURAL and LATERAL. */
record JoinBinder(Binding binding, Environment environment) {
  Bound bind(Relation.Join join) {
    Bound left = binding.relation(join.left(), environment);
    if (join.right() instanceof Relation.Lateral lateral) {
      return lateral(left, lateral.input(), join);
    }
    Bound right = binding.relation(join.right(), environment);
    RexNode always = binding.blocks().cluster().getRexBuilder().makeLiteral(true);
    Bound pairs =
        left.beside(right, Algebra.join(left.plan(), right.plan(), always, JoinRelType.INNER));
    Matching matching = matching(left, pairs, join);
    RexNode condition =
        join.match().equals(Relation.On.TRUE)
            ? always
            : binding.blocks().expression(pairs, matching.condition());
    JoinRelType type = JoinRelType.valueOf(join.kind().name());
    RelNode plan = Algebra.join(left.plan(), right.plan(), condition, type);
    return type.projectsRight()
        ? pairs.withPlan(plan).withColumns(matching.columns())
        : left.withPlan(plan);
  }

  private record Matching(Resolved condition, List<Column> columns) {}

  private Matching matching(Bound left, Bound pairs, Relation.Join join) {
    if (join.match() instanceof Relation.On on) {
      Resolved condition =
          new ExpressionBinder(binding, Scope.of(pairs.columns(), environment))
              .rowCondition(on.condition(), "ON");
      return new Matching(condition, pairs.columns());
    }
    List<Column> right = pairs.columns().subList(left.columns().size(), pairs.columns().size());
    List<String> names =
        join.match() instanceof Relation.Using using
            ? using.columns()
            : left.visible().stream()
                .map(Column::name)
                .filter(
                    name ->
                        pairs.withColumns(right).visible().stream()
                            .anyMatch(column -> column.name().equalsIgnoreCase(name)))
                .toList();
    Calls calls = binding.calls();
    List<Resolved> equalities = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    for (String name : names) {
      Resolved first = shared(name, left.columns(), "left");
      Resolved second = shared(name, right, "right");
      equalities.add(calls.call("=", first, second));
      Resolved merged =
          switch (join.kind()) {
            case RIGHT -> second;
            case FULL -> calls.call("coalesce", first, second);
            default -> first;
          };
      columns.add(new Column(name, merged));
    }
    for (Column column : pairs.columns()) {
      boolean merged = names.stream().anyMatch(column.name()::equalsIgnoreCase);
      columns.add(merged ? column.withReach(Column.Reach.ONLY_QUALIFIED) : column);
    }
    return new Matching(calls.and(equalities), columns);
  }

  private static Resolved shared(String name, List<Column> side, String which) {
    return Scope.find(new Expression.Name(List.of(name), Position.NONE), side)
        .orElseThrow(
            () ->
                BindingError.UNRESOLVED_USING_COLUMN_FOR_JOIN.with(
                    "The %s side of the join has no column %s.%s"
                        .formatted(
                            which,
                            Names.quote(name),
                            Names.suggestion(name, side.stream().map(Column::name).toList()))))
        .value();
  }

  private Bound lateral(Bound left, Relation right, Relation.Join join) {
    boolean outer = join.kind() == Relation.JoinKind.LEFT;
    if (!(join.match() instanceof Relation.On on)
        || (!outer && join.kind() != Relation.JoinKind.INNER)) {
      throw BindingError.INVALID_SQL_SYNTAX.with(
          "A LATERAL join must be INNER, CROSS or LEFT, without USING or NATURAL.");
    }
    Scope leftScope = Scope.of(left.columns(), environment);
    Relation unnamed = right instanceof Relation.Renamed renamed ? renamed.input() : right;
    if (on.equals(Relation.On.TRUE)
        && unnamed instanceof Relation.TableCall table
        && GeneratorBinder.isGenerator(table.call())) {
      Expression.Call call = table.call();
      String function =
          outer && !call.function().endsWith("_outer")
              ? call.function() + "_outer"
              : call.function();
      if (Functions.generator(function).isPresent()) {
        Expression generator =
            new Expression.Call(
                List.of(function), call.arguments(), call.clauses(), call.position());
        return new GeneratorBinder(new ExpressionBinder(binding, leftScope), generator, 0)
            .expand(
                left,
                rows ->
                    right instanceof Relation.Renamed renamed
                        ? Binding.named(rows, renamed)
                        : rows);
      }
    }
    Correlation correlation = new Correlation(leftScope, binding.calls());
    Environment inside = environment.withOuter(correlation);
    Bound rows = binding.relation(right, inside);
    if (!on.equals(Relation.On.TRUE)) {
      rows =
          binding
              .blocks()
              .filter(
                  rows,
                  new ExpressionBinder(binding, Scope.of(rows.columns(), inside))
                      .rowCondition(on.condition(), "ON"));
    }
    SubqueryOperator.Use use =
        outer ? SubqueryOperator.Use.OUTER_LATERAL : SubqueryOperator.Use.LATERAL;
    return binding.expand(
        left, List.of(correlation.subquery(use, rows.plan(), Primitive.BOOLEAN, List.of())), rows);
  }
}
