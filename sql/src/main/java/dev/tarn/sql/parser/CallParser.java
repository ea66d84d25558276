package dev.tarn.sql.parser;

import dev.tarn.model.names.Names;
import dev.tarn.model.types.TypedValue;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Position;
import dev.tarn.sql.syntax.SortKey;
import dev.tarn.sql.syntax.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a function's arguments, and the clauses after them. */
record CallParser(Tokens tokens) {
  private static final Set<String> UNITS =
      Set.of(
          "YEAR",
          "QUARTER",
          "MONTH",
          "WEEK",
          "DAY",
          "DAYOFYEAR",
          "HOUR",
          "MINUTE",
          "SECOND",
          "MILLISECOND",
          "MICROSECOND");

  Expression call(List<String> name, Position position) {
    List<String> folded = name.stream().map(Names::fold).toList();
    tokens.expect("(");
    Expression special = specialForm(String.join(".", folded), position);
    if (special != null) {
      tokens.expect(")");
      return special;
    }
    boolean distinct = tokens.accept("DISTINCT");
    if (tokens.at("ALL") && !tokens.peek(1).is(")") && !tokens.peek(1).is(",")) {
      tokens.next();
    }
    List<Expression> arguments = new ArrayList<>();
    if (!tokens.at(")")) {
      arguments.addAll(
          tokens.list(folded.equals(List.of("struct")) ? this::aliased : this::argument));
    }
    if (folded.equals(List.of("count"))
        && arguments.size() == 1
        && !distinct
        && isBareStar(arguments.get(0))) {
      arguments.clear();
    }
    // These separate arguments in SUBSTRING and OVERLAY.
    while (!arguments.isEmpty() && tokens.acceptAny("PLACING", "FROM", "FOR")) {
      arguments.add(expression());
    }
    boolean ignoreNulls = ignoreNulls();
    tokens.expect(")");
    if (tokens.accept("WITHIN", "GROUP")) {
      tokens.expect("(", "ORDER", "BY");
      SortKey key = QueryParser.sortKey(tokens);
      tokens.expect(")");
      arguments.add(key.key());
      arguments.add(Expression.literal(TypedValue.of(key.descending())));
    }
    Expression filter = null;
    if (tokens.accept("FILTER", "(", "WHERE")) {
      filter = expression();
      tokens.expect(")");
    }
    ignoreNulls |= ignoreNulls();
    Window over = tokens.accept("OVER") ? WindowParser.window(tokens) : null;
    Expression.Clauses clauses = new Expression.Clauses(distinct, ignoreNulls, filter, over);
    return new Expression.Call(folded, List.copyOf(arguments), clauses, position);
  }

  /** An expression that may have {@code [AS] name}, as the fields of a struct may. */
  private Expression aliased() {
    Expression value = expression();
    return tokens.accept("AS") || tokens.peek().isName() ? value.as(tokens.name()) : value;
  }

  private static boolean isBareStar(Expression argument) {
    return argument instanceof Expression.Star star
        && star.qualifier().isEmpty()
        && star.except().isEmpty();
  }

  private boolean ignoreNulls() {
    return !tokens.accept("RESPECT", "NULLS") && tokens.accept("IGNORE", "NULLS");
  }

  private Expression argument() {
    if (tokens.peek().isName() && tokens.peek(1).is("=>")) {
      String name = tokens.name();
      tokens.next();
      return expression().as(name);
    }
    if (atLambda()) {
      List<String> variables =
          tokens.at("(") ? tokens.enclosedList(tokens::name) : List.of(tokens.name());
      tokens.expect("->");
      return new Expression.Lambda(variables, expression());
    }
    return expression();
  }

  private boolean atLambda() {
    if (!tokens.at("(")) {
      return tokens.peek(1).is("->");
    }
    int ahead = 1;
    while (tokens.peek(ahead).isName() && tokens.peek(ahead + 1).is(",")) {
      ahead += 2;
    }
    return tokens.peek(ahead + 1).is(")") && tokens.peek(ahead + 2).is("->");
  }

  private @Nullable Expression specialForm(String function, Position position) {
    return switch (function) {
      case "cast" -> cast(Expression.CastMode.CAST);
      case "try_cast" -> cast(Expression.CastMode.TRY_CAST);
      case "extract" -> {
        Expression field = text(tokens.atString() ? tokens.string() : tokens.name());
        tokens.expect("FROM");
        yield ExpressionParser.call(function, position, List.of(field, expression()));
      }
      case "position" -> {
        List<Expression> arguments = new ArrayList<>(List.of(ExpressionParser.value(tokens)));
        if (!tokens.accept("IN")) {
          tokens.expect(",");
        }
        arguments.addAll(tokens.list(this::expression));
        yield ExpressionParser.call("locate", position, arguments);
      }
      case "trim" -> trim(position);
      case "timestampadd", "dateadd", "date_add" -> withUnit("timestampadd", position);
      case "timestampdiff", "datediff", "date_diff", "timediff" ->
          withUnit("timestampdiff", position);
      default -> null;
    };
  }

  private Expression cast(Expression.CastMode mode) {
    Expression operand = expression();
    tokens.expect("AS");
    return new Expression.Cast(operand, TypeParser.type(tokens), mode);
  }

  private Expression trim(Position position) {
    String function =
        tokens.accept("LEADING") ? "ltrim" : tokens.accept("TRAILING") ? "rtrim" : "trim";
    tokens.accept("BOTH");
    List<Expression> arguments = new ArrayList<>();
    if (!tokens.at("FROM")) {
      arguments.add(expression());
    }
    if (tokens.acceptAny("FROM", ",")) {
      arguments.add(expression());
    }
    return ExpressionParser.call(function, position, arguments);
  }

  /** The three-argument form; null for the two-argument one, whose first may be a column `day`. */
  private @Nullable Expression withUnit(String function, Position position) {
    if (!UNITS.contains(tokens.peek().keyword()) || !tokens.peek(1).is(",") || commasAhead() != 2) {
      return null;
    }
    List<Expression> arguments = new ArrayList<>(List.of(text(tokens.next().keyword())));
    tokens.next();
    arguments.addAll(tokens.list(this::expression));
    return ExpressionParser.call(function, position, arguments);
  }

  private int commasAhead() {
    int commas = 0;
    int depth = 0;
    for (int ahead = 0; depth >= 0 && tokens.peek(ahead).kind() != Token.Kind.END; ahead++) {
      Token token = tokens.peek(ahead);
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      commas += depth == 0 && token.is(",") ? 1 : 0;
    }
    return commas;
  }

  private static Expression text(String value) {
    return Expression.literal(TypedValue.of(value));
  }

  private Expression expression() {
    return ExpressionParser.expression(tokens);
  }
}
