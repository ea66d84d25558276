package dev.tarn.sql.binding;

import dev.tarn.model.types.StructType;
import dev.tarn.model.types.TypedValue;
import dev.tarn.sql.functions.Functions;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Expressions;
import dev.tarn.sql.syntax.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Rewrites PIVOT as filtered aggregates, and UNPIVOT as a generator. */
record PivotBinder(Binding binding, Environment environment) {
  Bound pivot(Relation.Pivot pivot) {
    Bound input = binding.relation(pivot.input(), environment);
    ExpressionBinder binder = new ExpressionBinder(binding, Scope.of(input.columns(), environment));
    Set<Resolved> used = new HashSet<>();
    pivot.keys().forEach(key -> binder.bind(Expression.name(key)).parts().forEach(used::add));
    pivot
        .aggregates()
        .forEach(aggregate -> binder.items(aggregate).get(0).value().parts().forEach(used::add));
    List<Column> columns =
        new ArrayList<>(
            input.visible().stream().filter(column -> !used.contains(column.value())).toList());
    List<Resolved> groups = columns.stream().map(Column::value).toList();
    for (Expression value : pivot.values()) {
      Expression matches = matches(pivot.keys(), unaliased(value), binder);
      for (Expression aggregate : pivot.aggregates()) {
        String name = label(value) + (pivot.aggregates().size() == 1 ? "" : "_" + label(aggregate));
        // As in Spark, a cell that no row falls into is NULL, even for count.
        Expression any =
            Expression.call(
                ">",
                onlyWhere(Expression.call("count"), matches),
                Expression.literal(TypedValue.of(0)));
        columns.add(
            new Column(
                name,
                binder.bind(
                    Expression.call("case", any, onlyWhere(unaliased(aggregate), matches)))));
      }
    }
    return binding.blocks().select(input, columns, new Blocks.Grouping(List.of(groups), null));
  }

  private static Expression matches(List<String> keys, Expression value, ExpressionBinder binder) {
    List<Expression> values =
        keys.size() > 1 && value instanceof Expression.Call row ? row.arguments() : List.of(value);
    if (values.size() != keys.size()) {
      throw BindingError.NUM_COLUMNS_MISMATCH.with(
          "Each value of the PIVOT must have " + keys.size() + " parts, as its keys do.");
    }
    List<Expression> tests = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      Expression key = Expression.name(keys.get(i));
      tests.add(
          Expression.call(
              "<=>",
              key,
              new Expression.Cast(
                  values.get(i), binder.bind(key).type(), Expression.CastMode.CAST)));
    }
    return tests.size() == 1 ? tests.get(0) : Expression.call("and", tests);
  }

  private static Expression onlyWhere(Expression aggregates, Expression condition) {
    return Expressions.rewrite(
        aggregates,
        part -> {
          if (!(part instanceof Expression.Call call)
              || Functions.aggregate(call.function()).isEmpty()) {
            return part;
          }
          Expression.Clauses clauses = call.clauses();
          Expression filter = clauses.filter();
          Expression both = filter == null ? condition : Expression.call("and", filter, condition);
          return new Expression.Call(
              call.name(),
              call.arguments(),
              new Expression.Clauses(
                  clauses.distinct(), clauses.ignoreNulls(), both, clauses.over()),
              call.position());
        });
  }

  Bound unpivot(Relation.Unpivot unpivot) {
    Bound input = binding.relation(unpivot.input(), environment);
    ExpressionBinder binder = new ExpressionBinder(binding, Scope.of(input.columns(), environment));
    List<List<Resolved>> cases =
        unpivot.cases().stream()
            .map(
                each ->
                    each.columns().stream()
                        .map(name -> binder.bind(Expression.name(name)))
                        .toList())
            .toList();
    StructType types =
        SetBinder.common(
            cases.stream().map(values -> values.stream().map(Resolved::type).toList()).toList(),
            "UNPIVOT");
    List<Expression> arguments =
        new ArrayList<>(List.of(Expression.literal(TypedValue.of(cases.size()))));
    for (Relation.UnpivotCase each : unpivot.cases()) {
      arguments.add(Expression.literal(TypedValue.of(each.label())));
      for (int i = 0; i < types.size(); i++) {
        arguments.add(
            new Expression.Cast(
                Expression.name(each.columns().get(i)),
                types.field(i).type(),
                Expression.CastMode.CAST));
      }
    }
    List<String> names =
        Stream.concat(Stream.of(unpivot.nameColumn()), unpivot.valueColumns().stream()).toList();
    Bound rows =
        new GeneratorBinder(binder, Expression.call("stack", arguments), 0)
            .expand(input, stacked -> stacked.renamed(names));
    if (!unpivot.includeNulls()) {
      List<Resolved> missing =
          rows.columns().stream()
              .skip(input.columns().size() + 1L)
              .map(column -> binding.calls().call("isnull", column.value()))
              .toList();
      rows =
          binding.blocks().filter(rows, binding.calls().call("not", binding.calls().and(missing)));
    }
    return binding
        .blocks()
        .project(
            rows,
            rows.visible().stream()
                .filter(
                    column -> cases.stream().noneMatch(values -> values.contains(column.value())))
                .toList());
  }

  private static Expression unaliased(Expression expression) {
    return expression instanceof Expression.Alias alias ? alias.operand() : expression;
  }

  private static String label(Expression expression) {
    if (expression instanceof Expression.Call row && row.function().equals("struct")) {
      return row.arguments().stream()
          .map(PivotBinder::label)
          .collect(Collectors.joining(", ", "{", "}"));
    }
    return expression instanceof Expression.Alias alias
        ? alias.names().get(0)
        : ExpressionNames.of(
            expression instanceof Expression.Cast cast ? cast.operand() : expression);
  }
}
