package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.STRING;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.names.SchemaName;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.Execution;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.Query;
import dev.tarn.sql.parser.ExpressionParser;
import dev.tarn.sql.syntax.Expression;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Evaluates probes with the functions and the executor alone, which is several times quicker than
 * planning each one.
 *
 * @param inline whether the values are given as constants, so that Java folds what it can
 */
record DirectEngine(Execution execution, boolean inline) implements Probe.Engine {
  @Override
  public List<Probe.Cell> evaluate(Probe probe) {
    CallContext context =
        new CallContext(
            Instant.EPOCH, ZoneId.of(probe.zone()), "tester", new SchemaName("main", "default"));
    try {
      List<List<Expr>> rows =
          probe.rows().stream()
              .map(
                  row ->
                      row.stream()
                          .map(cell -> compile(ExpressionParser.parse(cell), Map.of(), context))
                          .toList())
              .toList();
      Expression expression = ExpressionParser.parse(probe.expression());
      if (!inline || probe.aggregate()) {
        return overColumns(expression, rows, context);
      }
      List<Expr> values =
          rows.stream().map(row -> compile(expression, scope(row), context)).toList();
      String texts =
          Sql.list(values.stream().map(value -> Casts.cast(value, STRING, context)).toList());
      Query query =
          new Query("SELECT unnest([" + texts + "])", StructType.of(new Field("text", STRING)));
      return execution.fetch(query).stream()
          .map(row -> new Probe.Cell(typeOf(values.get(0), context), (String) row.get(0)))
          .toList();
    } catch (TarnException failure) {
      throw new Probe.Failure(failure);
    }
  }

  private List<Probe.Cell> overColumns(
      Expression expression, List<List<Expr>> rows, CallContext context) {
    List<Expr> columns =
        IntStream.range(0, rows.get(0).size())
            .mapToObj(i -> new Expr(rows.get(0).get(i).type(), "c" + i))
            .toList();
    Expr value = compile(expression, scope(columns), context);
    String tuples =
        rows.stream()
            .map(row -> "(" + Sql.list(withDummy(row)) + ")")
            .collect(Collectors.joining(", "));
    String sql =
        "SELECT %s, typeof(c0), typeof(%s) FROM (SELECT %s AS c0 FROM (VALUES %s) t(%s))"
            .formatted(
                Casts.cast(new Expr(value.type(), "c0"), STRING, context).sql(),
                ExecutorSql.literal(value.type(), null),
                value.sql(),
                tuples,
                IntStream.rangeClosed(0, columns.size())
                    .mapToObj(ExecutorSql::column)
                    .collect(Collectors.joining(", ")));
    Field text = new Field("text", STRING);
    return execution.fetch(new Query(sql, StructType.of(text, text, text))).stream()
        .map(
            row ->
                new Probe.Cell(
                    typeOf(value, context)
                        + (Objects.equals(row.get(1), row.get(2)) ? "" : " held as " + row.get(1)),
                    (String) row.get(0)))
        .toList();
  }

  private static String typeOf(Expr value, CallContext context) {
    return (String) Functions.scalar("typeof").orElseThrow().apply(List.of(value), context).value();
  }

  private static List<Expr> withDummy(List<Expr> row) {
    return Stream.concat(row.stream(), Stream.of(Expr.of(0))).toList();
  }

  private static Map<String, Expr> scope(List<Expr> columns) {
    return IntStream.range(0, columns.size())
        .boxed()
        .collect(Collectors.toMap(i -> "p" + i, columns::get));
  }

  private static Expr compile(Expression expression, Map<String, Expr> scope, CallContext context) {
    if (expression instanceof Expression.Literal literal) {
      return Expr.of(literal.value());
    }
    if (expression instanceof Expression.Name name) {
      Expr value = scope.get(name.parts().get(0)).labelled(name.parts().get(0));
      for (String field : name.parts().subList(1, name.parts().size())) {
        value = Functions.scalar(".").orElseThrow().apply(List.of(value, Expr.of(field)), context);
      }
      return value;
    }
    if (expression instanceof Expression.Alias alias) {
      return compile(alias.operand(), scope, context).labelled(alias.names().get(0));
    }
    if (expression instanceof Expression.Cast cast) {
      Expr operand = compile(cast.operand(), scope, context).labelled(null);
      return cast.mode() == Expression.CastMode.CAST
          ? Casts.cast(operand, cast.type(), context)
          : Casts.tryCast(operand, cast.type(), context);
    }
    return call((Expression.Call) expression, scope, context);
  }

  private static Expr call(Expression.Call call, Map<String, Expr> scope, CallContext context) {
    Optional<ScalarFunction> scalar = Functions.scalar(call.function());
    List<Expr> arguments = new ArrayList<>();
    for (Expression argument : call.arguments()) {
      if (argument instanceof Expression.Lambda lambda) {
        List<DataType> types =
            scalar.orElseThrow().lambdaParameters(arguments, lambda.variables().size());
        Map<String, Expr> inner = new HashMap<>(scope);
        for (int i = 0; i < types.size(); i++) {
          inner.put(lambda.variables().get(i), new Expr(types.get(i), lambda.variables().get(i)));
        }
        arguments.add(compile(lambda.body(), inner, context).asLambda(lambda.variables()));
      } else {
        arguments.add(compile(argument, scope, context));
      }
    }
    if (scalar.isPresent()) {
      return scalar.get().apply(arguments, context);
    }
    Expression.Clauses clauses = call.clauses();
    String filter =
        clauses.filter() == null ? null : compile(clauses.filter(), scope, context).sql();
    return Functions.aggregate(call.function())
        .orElseThrow(() -> new AssertionError(call.function()))
        .apply(
            arguments,
            new Invocation(clauses.distinct(), clauses.ignoreNulls(), filter, null),
            context);
  }
}
