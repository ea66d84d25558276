package dev.tarn.sql.binding;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import dev.tarn.model.types.DataType;
import dev.tarn.sql.algebra.SubqueryOperator;
import dev.tarn.sql.algebra.VariableOperator;
import dev.tarn.sql.functions.AggregateFunction;
import dev.tarn.sql.functions.Expr;
import dev.tarn.sql.functions.Functions;
import dev.tarn.sql.functions.ScalarFunction;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the function that a call names, and binds its arguments. */
record CallBinder(ExpressionBinder binder) {
  /** Arguments as values, and as the function sees them. */
  record Arguments(List<Resolved> values, List<Expr> shapes) {}

  Resolved bind(Expression.Call call) {
    String name = call.function();
    Optional<AggregateFunction> aggregate = Functions.aggregate(name);
    if (aggregate.isPresent()) {
      return new AggregateBinder(binder).bind(call, aggregate.get());
    }
    if (!call.clauses().equals(Expression.Clauses.NONE) && Functions.scalar(name).isPresent()) {
      throw BindingError.INVALID_SQL_SYNTAX.with(
          name
              + call.position().suffix()
              + " is no aggregate, so it takes no DISTINCT, FILTER, IGNORE NULLS or OVER.");
    }
    if (name.equals("grouping") || name.equals("grouping_id")) {
      return new AggregateBinder(binder).grouping(call);
    }
    if (name.equals("between") && call.arguments().size() == 3) {
      List<Resolved> values = call.arguments().stream().map(binder::bind).toList();
      return binder.calls().between(values.get(0), values.get(1), values.get(2));
    }
    if (name.equals(Expression.Call.CASE_OF_VALUE)) {
      List<Resolved> values = call.arguments().stream().map(binder::bind).toList();
      return located(
          call, () -> binder.calls().caseOf(values.get(0), values.subList(1, values.size())));
    }
    Optional<ScalarFunction> scalar = Functions.scalar(name);
    if (scalar.isPresent()) {
      Arguments arguments = arguments(call, scalar.get());
      return located(call, () -> binder.calls().call(name, arguments.values(), arguments.shapes()));
    }
    if (Functions.generator(name).isPresent()) {
      throw BindingError.UNSUPPORTED_GENERATOR.with(
          name
              + call.position().suffix()
              + " makes rows, so it must be a whole item of a select list, or stand in FROM.");
    }
    return new SqlFunctionBinder(binder).scalar(call);
  }

  /** Adds the call's place to what a function says of its arguments. */
  static <T> T located(Expression.Call call, Supplier<T> application) {
    try {
      return application.get();
    } catch (TarnException e) {
      if (call.position().equals(Position.NONE)) {
        throw e;
      }
      throw e.errorClass()
          .with(e.detail() + " (In `" + call.function() + "`" + call.position().suffix() + ".)", e);
    }
  }

  Arguments arguments(Expression.Call call, @Nullable ScalarFunction function) {
    List<Resolved> values = new ArrayList<>();
    List<Expr> shapes = new ArrayList<>();
    boolean labelled = Set.of("struct", "arrays_zip").contains(call.function());
    for (Expression argument : call.arguments()) {
      if (argument instanceof Expression.Lambda lambda && function != null) {
        List<DataType> types =
            located(call, () -> function.lambdaParameters(shapes, lambda.variables().size()));
        List<Column> variables = variables(lambda, types, call);
        Scope scope = binder.scope();
        Resolved body = binder.in(scope.preferring(variables)).bind(lambda.body());
        if (body.parts()
            .anyMatch(
                part ->
                    part instanceof Resolved.Applied applied
                        && applied.operator() instanceof SubqueryOperator)) {
          throw GeneralError.UNSUPPORTED_FEATURE.with(
              "The lambda of "
                  + call.function()
                  + call.position().suffix()
                  + " cannot hold a subquery.");
        }
        values.add(body);
        shapes.add(
            body.shape()
                .asLambda(
                    variables.stream()
                        .map(variable -> ((Resolved.Applied) variable.value()).operator().getName())
                        .toList()));
        continue;
      }
      if (argument instanceof Expression.Alias && !labelled) {
        throw BindingError.INVALID_SQL_SYNTAX.with(
            call.function() + call.position().suffix() + " takes no named arguments.");
      }
      if (!labelled && !(argument instanceof Expression.Star)) {
        Resolved value = binder.bind(argument);
        values.add(value);
        shapes.add(value.shape());
        continue;
      }
      for (Column item : binder.items(argument)) {
        values.add(item.value());
        shapes.add(
            item.value()
                .shape()
                .labelled(labelled && ExpressionNames.isNamed(argument) ? item.name() : null));
      }
    }
    return new Arguments(values, shapes);
  }

  private List<Column> variables(
      Expression.Lambda lambda, List<DataType> types, Expression.Call call) {
    if (types.size() != lambda.variables().size()) {
      throw BindingError.DATATYPE_MISMATCH.with(
          "%s%s takes no lambda of %d variables here."
              .formatted(call.function(), call.position().suffix(), lambda.variables().size()));
    }
    // Equal lambdas get equal variables, and nested ones differ by the number around them.
    long around =
        binder.scope().layers().stream()
            .flatMap(List::stream)
            .filter(CallBinder::isLambdaVariable)
            .count();
    List<Column> variables = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      int id =
          binder
              .calls()
              .id(List.of(binder.scope().environment().inside(), around + i, types.get(i)));
      VariableOperator variable = new VariableOperator(id, types.get(i), true);
      variables.add(
          new Column(
              lambda.variables().get(i), new Resolved.Applied(variable, List.of(), types.get(i))));
    }
    return variables;
  }

  private static boolean isLambdaVariable(Column column) {
    return column.value() instanceof Resolved.Applied applied
        && applied.operator() instanceof VariableOperator variable
        && variable.isOfLambda();
  }
}
