package dev.tarn.sql.binding;

import dev.tarn.model.names.Names;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.TypedValue;
import dev.tarn.sql.algebra.ConstantOperator;
import dev.tarn.sql.algebra.ScalarOperator;
import dev.tarn.sql.algebra.Signature;
import dev.tarn.sql.algebra.VariableOperator;
import dev.tarn.sql.functions.CallContext;
import dev.tarn.sql.functions.Casts;
import dev.tarn.sql.functions.Coercion;
import dev.tarn.sql.functions.Expr;
import dev.tarn.sql.functions.Functions;
import dev.tarn.sql.functions.Ordering;
import dev.tarn.sql.functions.ScalarFunction;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.syntax.Expression;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Makes resolved calls, with the conversions that Spark would add. */
final class Calls {
  /** The operators that Calcite's rules and the pruner reason about. */
  private static final Map<String, SqlOperator> COMPARISONS =
      Map.of(
          "=", SqlStdOperatorTable.EQUALS,
          "<", SqlStdOperatorTable.LESS_THAN,
          "<=", SqlStdOperatorTable.LESS_THAN_OR_EQUAL,
          ">", SqlStdOperatorTable.GREATER_THAN,
          ">=", SqlStdOperatorTable.GREATER_THAN_OR_EQUAL);

  private static final Map<String, SqlOperator> LOGIC =
      Map.of(
          "and",
          SqlStdOperatorTable.AND,
          "or",
          SqlStdOperatorTable.OR,
          "not",
          SqlStdOperatorTable.NOT);
  private static final Map<String, SqlOperator> NULL_TESTS =
      Map.of("isnull", SqlStdOperatorTable.IS_NULL, "isnotnull", SqlStdOperatorTable.IS_NOT_NULL);

  private final CallContext context;
  private final Map<Object, Integer> ids = new HashMap<>();

  Calls(CallContext context) {
    this.context = context;
  }

  CallContext context() {
    return context;
  }

  int newId() {
    return id(new Object());
  }

  /** The same for equal keys, so that GROUP BY finds its expressions in the select list. */
  int id(Object key) {
    return ids.computeIfAbsent(key, absent -> ids.size());
  }

  Resolved constant(Expr value) {
    if (value.sql().length() > 4L * Tokens.MAX_LENGTH) {
      throw Resolved.tooLarge();
    }
    Expr unlabelled = value.labelled(null);
    return new Resolved.Applied(
        new ConstantOperator(id(List.of(value.type(), value.sql())), unlabelled),
        List.of(),
        value.type());
  }

  Resolved constant(TypedValue value) {
    return constant(Expr.of(value));
  }

  Resolved call(String function, Resolved... arguments) {
    List<Resolved> all = List.of(arguments);
    return call(function, all, all.stream().map(Resolved::shape).toList());
  }

  /** Calls a built-in function; {@code shapes} may add labels and lambda variables. */
  Resolved call(String function, List<Resolved> arguments, List<Expr> shapes) {
    boolean comparison = COMPARISONS.containsKey(function) && arguments.size() == 2;
    DataType compared =
        comparison || function.equals("in") || function.equals("<=>")
            ? comparedAs(arguments)
            : null;
    if (compared != null) {
      List<Resolved> converted =
          CharColumns.padded(arguments, this).stream()
              .map(argument -> cast(argument, compared))
              .toList();
      return comparison
          ? standard(function, COMPARISONS, converted)
          : library(function, converted, converted.stream().map(Resolved::shape).toList());
    }
    if (LOGIC.containsKey(function)
        && arguments.stream().allMatch(argument -> argument.type() == Primitive.BOOLEAN)) {
      return standard(function, LOGIC, arguments);
    }
    if (NULL_TESTS.containsKey(function) && arguments.size() == 1) {
      return standard(function, NULL_TESTS, arguments);
    }
    return library(function, arguments, shapes);
  }

  Resolved and(List<Resolved> conditions) {
    return conditions.isEmpty()
        ? constant(TypedValue.of(true))
        : conditions.size() == 1
            ? conditions.get(0)
            : call("and", conditions.toArray(Resolved[]::new));
  }

  Resolved between(Resolved value, Resolved low, Resolved high) {
    return once(value, same -> call("and", call(">=", same, low), call("<=", same, high)));
  }

  /** {@code branches} are pairs of a value to match and a result, and then perhaps the ELSE. */
  Resolved caseOf(Resolved value, List<Resolved> branches) {
    return once(
        value,
        same -> {
          Resolved[] arguments = branches.toArray(Resolved[]::new);
          for (int i = 0; i + 1 < arguments.length; i += 2) {
            arguments[i] = call("=", same, arguments[i]);
          }
          return call("case", arguments);
        });
  }

  /** An expression that uses a value several times, but computes it once if it is volatile. */
  private Resolved once(Resolved value, UnaryOperator<Resolved> expression) {
    if (!value.isVolatile()) {
      return expression.apply(value);
    }
    VariableOperator variable = new VariableOperator(newId(), value.type(), true);
    Resolved body = expression.apply(new Resolved.Applied(variable, List.of(), value.type()));
    ScalarFunction let =
        (arguments, unused) ->
            new Expr(
                body.type(),
                "list_transform([%s], lambda %s: %s)[1]"
                    .formatted(arguments.get(0).sql(), variable.getName(), arguments.get(1).sql()));
    return apply("let", let, List.of(value, body), List.of(value.shape(), body.shape()));
  }

  Resolved cast(Resolved value, DataType type) {
    return cast(value, type, Expression.CastMode.CAST);
  }

  Resolved cast(Resolved value, DataType type, Expression.CastMode mode) {
    if (value.type().equals(type)) {
      return value;
    }
    ScalarFunction conversion =
        (arguments, unused) ->
            switch (mode) {
              case CAST -> Casts.cast(arguments.get(0), type, context);
              case TRY_CAST -> Casts.tryCast(arguments.get(0), type, context);
              case ASSIGN -> Casts.assign(arguments.get(0), type, context);
            };
    return apply(Names.fold(mode.name()), conversion, List.of(value), List.of(value.shape()));
  }

  /** A value that the executor orders as Spark orders this one. */
  Resolved orderKey(Resolved value) {
    if (!Coercion.isOrderable(value.type())) {
      throw BindingError.DATATYPE_MISMATCH.with(
          "Values of type " + value.type() + " have no order.");
    }
    return value.type().isNested()
        ? apply(
            "order",
            (arguments, unused) -> Ordering.key(arguments.get(0)),
            List.of(value),
            List.of(value.shape()))
        : value;
  }

  /** A value that decides which rows are kept. */
  Resolved condition(Resolved value, String clause) {
    if (value.type() != Primitive.BOOLEAN && value.type() != Primitive.VOID) {
      throw BindingError.DATATYPE_MISMATCH.with(
          "The condition of " + clause + " must be BOOLEAN, but is " + value.type() + ".");
    }
    return cast(value, Primitive.BOOLEAN);
  }

  Resolved apply(
      String name, ScalarFunction function, List<Resolved> arguments, List<Expr> shapes) {
    Expr result = function.apply(shapes, context);
    List<Resolved> operands = operands(arguments);
    boolean deterministic = function.isDeterministic();
    if (deterministic && operands.isEmpty()) {
      return constant(result);
    }
    Signature signature = new Signature(name, result.type(), shapes);
    ScalarOperator operator =
        new ScalarOperator(
            deterministic ? id(signature.key()) : newId(),
            signature,
            written -> function.apply(written, context).sql(),
            deterministic);
    return new Resolved.Applied(operator, operands, result.type());
  }

  static List<Resolved> operands(List<Resolved> arguments) {
    return arguments.stream().filter(argument -> argument.constant() == null).toList();
  }

  private Resolved library(String function, List<Resolved> arguments, List<Expr> shapes) {
    return apply(function, Functions.scalar(function).orElseThrow(), arguments, shapes);
  }

  private Resolved standard(
      String function, Map<String, SqlOperator> operators, List<Resolved> arguments) {
    boolean wrongCount =
        LOGIC.containsKey(function) && function.equals("not") != (arguments.size() == 1);
    return wrongCount || operands(arguments).isEmpty()
        ? library(function, arguments, arguments.stream().map(Resolved::shape).toList())
        : new Resolved.Applied(
            Objects.requireNonNull(operators.get(function)), arguments, Primitive.BOOLEAN);
  }

  /** The one flat type in which the values compare, or null if the function must decide. */
  private static @Nullable DataType comparedAs(List<Resolved> values) {
    Optional<DataType> common = values.stream().findFirst().map(Resolved::type);
    for (Resolved value : values) {
      common = common.flatMap(type -> Coercion.forComparison(type, value.type()));
    }
    return common.filter(type -> !type.isNested()).orElse(null);
  }
}
