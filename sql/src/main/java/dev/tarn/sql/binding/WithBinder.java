package dev.tarn.sql.binding;

import dev.tarn.model.names.Names;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.sql.algebra.CalciteTypes;
import dev.tarn.sql.algebra.Plans;
import dev.tarn.sql.algebra.Template;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Relation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;

/**
 * Binds common table expressions. Each use of one is planned anew, so that it is pruned by its own
 * filters, unless the uses must share one result.
 */
record WithBinder(Binding binding) {
  private static final int MAX_RECURSION = 100;

  /** Past this many nodes, planning each use anew could take exponential time. */
  private static final int MAX_REPEATED_NODES = 400;

  Bound bind(Relation.With with, Environment outer) {
    Environment environment = outer;
    Set<String> names = new HashSet<>();
    Deque<UnaryOperator<Bound>> wrappers = new ArrayDeque<>();
    for (Relation.Renamed definition : with.definitions()) {
      if (!names.add(Names.fold(definition.name()))) {
        throw BindingError.DUPLICATED_CTE_NAMES.with(
            "WITH defines " + Names.quote(definition.name()) + " twice.");
      }
      Environment before = environment;
      Bound rows =
          with.recursive() ? recursive(definition, before) : binding.relation(definition, before);
      if (Plans.isDeterministic(rows.plan())
          && Plans.nodes(rows.plan()).count() <= MAX_REPEATED_NODES) {
        environment = environment.withTable(definition.name(), () -> rows);
      } else {
        String name = "w" + binding.calls().newId();
        Bound reference = rows.withPlan(reference(name, rows, definition.name()));
        environment = environment.withTable(definition.name(), () -> reference);
        wrappers.push(
            body ->
                body.withPlan(
                    template(
                        "With " + definition.name(),
                        body,
                        List.of(rows.plan(), body.plan()),
                        sql ->
                            "WITH "
                                + name
                                + " AS MATERIALIZED ("
                                + sql.get(0)
                                + ") SELECT * FROM ("
                                + sql.get(1)
                                + ")")));
      }
    }
    Bound body = binding.relation(with.body(), environment);
    for (UnaryOperator<Bound> wrapper : wrappers) {
      body = wrapper.apply(body);
    }
    return body;
  }

  private Bound recursive(Relation.Renamed definition, Environment environment) {
    Environment noSelf =
        environment.withTable(
            definition.name(),
            () -> {
              throw BindingError.INVALID_RECURSIVE_CTE.with(
                  Names.quote(definition.name())
                      + " may refer to itself only in the last input of a UNION.");
            });
    if (!(definition.input() instanceof Relation.SetOperation union
        && union.kind() == Relation.SetKind.UNION)) {
      return binding.relation(definition, noSelf);
    }
    List<Relation> anchors = union.inputs().subList(0, union.inputs().size() - 1);
    Relation first =
        anchors.size() == 1
            ? anchors.get(0)
            : new Relation.SetOperation(union.kind(), union.all(), anchors);
    Bound named = Binding.named(binding.relation(first, noSelf), definition);
    Bound anchor =
        binding.blocks().project(named, named.visible()).qualified(List.of(definition.name()));
    String name = "w" + binding.calls().newId();
    RelNode self = reference(name, anchor, definition.name());
    Bound step =
        binding.relation(
            union.inputs().get(anchors.size()),
            environment.withTable(definition.name(), () -> anchor.withPlan(self)));
    if (Plans.nodes(step.plan()).noneMatch(self::equals)) {
      return binding.relation(definition, noSelf);
    }
    if (!union.all()) {
      throw BindingError.INVALID_RECURSIVE_CTE.with(
          "The recursion of " + Names.quote(definition.name()) + " needs UNION ALL.");
    }
    StructType columns = Bound.fields(anchor.columns());
    SetBinder.common(
        List.of(anchor.types(), step.visible().stream().map(Column::type).toList()), "UNION");
    RelNode next = binding.converted(step, columns, Expression.CastMode.CAST).plan();
    String tooDeep =
        ExecutorSql.raise(
            BindingError.RECURSION_LEVEL_LIMIT_EXCEEDED,
            ExecutorSql.string(
                "The recursion of "
                    + Names.quote(definition.name())
                    + " is deeper than "
                    + MAX_RECURSION
                    + " levels."));
    return anchor.withPlan(
        template(
            "Recursion " + definition.name(),
            anchor,
            List.of(anchor.plan(), next),
            sql ->
                ("WITH RECURSIVE %1$s AS (SELECT *, 1 AS level FROM (%2$s) UNION ALL SELECT s.*, CASE WHEN l.level < %4$s THEN l.level + 1 ELSE %5$s END"
                        + " FROM (%3$s) s, (SELECT max(level) AS level FROM %1$s) l) SELECT * EXCLUDE (level) FROM %1$s WHERE level > 0")
                    .formatted(name, sql.get(0), sql.get(1), MAX_RECURSION, tooDeep)));
  }

  private RelNode reference(String name, Bound rows, String label) {
    String fields = ExecutorSql.columns(rows.types().size());
    Template.Text text =
        new Template.Text("Rows of " + label, false, none -> "SELECT " + fields + " FROM " + name);
    return new Template(
        binding.blocks().cluster(), CalciteTypes.row(rows.types()), text, List.of());
  }

  private RelNode template(
      String label, Bound like, List<RelNode> inputs, Function<List<String>, String> sql) {
    return new Template(
        binding.blocks().cluster(),
        CalciteTypes.row(like.types()),
        new Template.Text(label, true, sql),
        inputs);
  }
}
