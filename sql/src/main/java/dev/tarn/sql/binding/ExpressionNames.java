package dev.tarn.sql.binding;

import dev.tarn.model.names.Names;
import dev.tarn.sql.syntax.Expression;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The names that Spark gives to columns without an alias. */
final class ExpressionNames {
  private static final Set<String> INFIX = Set.of("and", "or", "div");

  private ExpressionNames() {}

  static String of(Expression expression) {
    Expression inner = expression;
    while (inner instanceof Expression.Cast cast) {
      inner = cast.operand();
    }
    if (inner instanceof Expression.Name name) {
      return name.parts().get(name.parts().size() - 1);
    }
    return expression instanceof Expression.Call call && call.function().equals(".")
        ? text(call.arguments().get(1))
        : text(expression);
  }

  /** Whether the expression has a name of its own to give to a struct's field. */
  static boolean isNamed(Expression expression) {
    return expression instanceof Expression.Name
        || expression instanceof Expression.Alias
        || expression instanceof Expression.Star
        || (expression instanceof Expression.Call call && call.function().equals("."));
  }

  private static String text(Expression expression) {
    if (expression instanceof Expression.Name) {
      return of(expression);
    }
    if (expression instanceof Expression.Literal literal) {
      Object value = literal.value().value();
      if (value instanceof byte[] bytes) {
        return "X'" + HexFormat.of().withUpperCase().formatHex(bytes) + "'";
      }
      return value == null ? "NULL" : value.toString();
    }
    if (expression instanceof Expression.Cast cast) {
      String keyword = cast.mode() == Expression.CastMode.TRY_CAST ? "TRY_CAST(" : "CAST(";
      return keyword
          + text(cast.operand())
          + " AS "
          + cast.type().toString().toUpperCase(Locale.ROOT)
          + ")";
    }
    if (expression instanceof Expression.Call call) {
      return call(call);
    }
    if (expression instanceof Expression.Alias alias) {
      return text(alias.operand()) + " AS " + String.join(", ", alias.names());
    }
    if (expression instanceof Expression.Lambda lambda) {
      return String.join(", ", lambda.variables()) + " -> " + text(lambda.body());
    }
    if (expression instanceof Expression.Subquery subquery) {
      return subquery.kind() == Expression.SubqueryKind.SCALAR
          ? "scalarsubquery()"
          : Names.fold(subquery.kind().name()) + "()";
    }
    return expression instanceof Expression.Star ? "*" : "?";
  }

  private static String call(Expression.Call call) {
    String name = call.function();
    List<String> arguments = call.arguments().stream().map(ExpressionNames::text).toList();
    if (name.equals("[]") || name.equals(".")) {
      return arguments.get(0)
          + (name.equals(".") ? "." + arguments.get(1) : "[" + arguments.get(1) + "]");
    }
    if (arguments.size() > 1 && (INFIX.contains(name) || !Character.isLetter(name.charAt(0)))) {
      return "("
          + String.join(
              " " + (name.equals("div") ? name : name.toUpperCase(Locale.ROOT)) + " ", arguments)
          + ")";
    }
    String inside =
        name.equals("count") && arguments.isEmpty() ? "1" : String.join(", ", arguments);
    return name
        + (call.clauses().distinct() ? "(DISTINCT " : "(")
        + inside
        + (call.clauses().over() == null ? ")" : ") OVER ()");
  }
}
