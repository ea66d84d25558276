package dev.tarn.sql.binding;

import dev.tarn.model.names.Names;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.TypedValue;
import dev.tarn.sql.algebra.SubqueryOperator;
import dev.tarn.sql.functions.Coercion;
import dev.tarn.sql.syntax.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rel.RelNode;

/** Resolves the names and types of expressions. */
record ExpressionBinder(Binding binding, Scope scope) {
  /** Functions that may be called without parentheses. */
  private static final Set<String> BARE_FUNCTIONS =
      Set.of("current_date", "current_timestamp", "current_user", "session_user", "user");

  ExpressionBinder in(Scope other) {
    return new ExpressionBinder(binding, other);
  }

  Calls calls() {
    return binding.calls();
  }

  Resolved bind(Expression expression) {
    if (expression instanceof Expression.Literal literal) {
      return calls().constant(literal.value());
    }
    if (expression instanceof Expression.Parameter parameter) {
      return calls().constant(binding.parameter(parameter.index()));
    }
    if (expression instanceof Expression.Name name) {
      return name(name);
    }
    if (expression instanceof Expression.Call call) {
      return new CallBinder(this).bind(call);
    }
    if (expression instanceof Expression.Cast cast) {
      return calls().cast(bind(cast.operand()), cast.type(), cast.mode());
    }
    if (expression instanceof Expression.Subquery subquery) {
      return subquery(subquery);
    }
    if (expression instanceof Expression.Star star) {
      throw BindingError.INVALID_USAGE_OF_STAR_OR_REGEX.with(
          "The *"
              + star.position().suffix()
              + " may stand only in a select list or a function's arguments.");
    }
    throw BindingError.INVALID_SQL_SYNTAX.with(
        "A lambda or a named value cannot stand here: " + ExpressionNames.of(expression) + ".");
  }

  /** A condition on single rows. */
  Resolved rowCondition(Expression expression, String clause) {
    Resolved condition = calls().condition(bind(expression), clause);
    if (condition.hasAggregate() || condition.hasWindow()) {
      throw BindingError.INVALID_WHERE_CONDITION.with(
          clause + " cannot use aggregate or window functions; filter with HAVING or QUALIFY.");
    }
    return condition;
  }

  /** An item of a select list or of an argument list, with a {@code *} expanded. */
  List<Column> items(Expression item) {
    if (item instanceof Expression.Star star) {
      return new StarExpansion(this).expand(star);
    }
    if (item instanceof Expression.Alias alias && alias.names().size() == 1) {
      return List.of(new Column(alias.names().get(0), bind(alias.operand())));
    }
    return List.of(new Column(ExpressionNames.of(item), bind(item)));
  }

  Resolved field(Resolved value, String name) {
    return calls().call(".", value, calls().constant(TypedValue.of(name)));
  }

  private Resolved name(Expression.Name name) {
    binding.mention(name.parts());
    Optional<Scope.Found> found = scope.find(name);
    if (found.isEmpty()) {
      String function = Names.fold(String.join(".", name.parts()));
      if (BARE_FUNCTIONS.contains(function)) {
        return bind(Expression.call(function));
      }
      throw scope.unresolved(name);
    }
    Resolved value = found.get().value();
    for (String field : found.get().fields()) {
      value = field(value, field);
    }
    return value;
  }

  private Resolved subquery(Expression.Subquery subquery) {
    Correlation correlation = new Correlation(scope, calls());
    Bound rows = binding.relation(subquery.query(), scope.environment().withOuter(correlation));
    if (subquery.kind() == Expression.SubqueryKind.EXISTS) {
      return correlation.subquery(
          SubqueryOperator.Use.EXISTS, rows.plan(), Primitive.BOOLEAN, List.of());
    }
    List<Column> columns = new ArrayList<>(rows.visible());
    int expected = Math.max(subquery.values().size(), 1);
    if (columns.size() != expected) {
      throw BindingError.INVALID_SUBQUERY_EXPRESSION.with(
          "The subquery gives %d columns where %d are needed.".formatted(columns.size(), expected));
    }
    List<Resolved> values = new ArrayList<>();
    for (int i = 0; i < subquery.values().size(); i++) {
      Resolved value = bind(subquery.values().get(i));
      Column column = columns.get(i);
      DataType type =
          Coercion.forComparison(value.type(), column.type())
              .orElseThrow(
                  () ->
                      BindingError.DATATYPE_MISMATCH.with(
                          "IN cannot compare "
                              + value.type()
                              + " with the subquery's "
                              + column.type()
                              + "."));
      values.add(calls().cast(value, type));
      columns.set(i, column.withValue(calls().cast(column.value(), type)));
    }
    RelNode plan = binding.blocks().project(rows, columns).plan();
    return values.isEmpty()
        ? correlation.subquery(SubqueryOperator.Use.SCALAR, plan, columns.get(0).type(), values)
        : correlation.subquery(SubqueryOperator.Use.IN, plan, Primitive.BOOLEAN, values);
  }
}
