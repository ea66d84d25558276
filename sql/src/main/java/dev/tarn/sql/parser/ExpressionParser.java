package dev.tarn.sql.parser;

import dev.tarn.model.names.Names;
import dev.tarn.model.types.TypedValue;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Position;
import dev.tarn.sql.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads operators, by Spark's precedence. */
public final class ExpressionParser {
  /** Binary operators below the comparisons, loosest first, each with its function's name. */
  private static final List<Map<String, String>> LEVELS =
      List.of(
          Map.of("|", "|"),
          Map.of("^", "^"),
          Map.of("&", "&"),
          Map.of("<<", "shiftleft", ">>", "shiftright", ">>>", "shiftrightunsigned"),
          Map.of("+", "+", "-", "-", "||", "concat"),
          Map.of("*", "*", "/", "/", "%", "%", "DIV", "div"));

  private static final Set<String> COMPARISONS =
      Set.of("=", "==", "<=>", "<>", "!=", "<", "<=", ">", ">=");

  private final Tokens tokens;

  private ExpressionParser(Tokens tokens) {
    this.tokens = tokens;
  }

  /** Reads a WHERE clause, if one comes next, and gives its condition as written. */
  public static @Nullable String whereText(Tokens tokens) {
    if (!tokens.accept("WHERE")) {
      return null;
    }
    int start = tokens.mark();
    expression(tokens);
    return tokens.textSince(start);
  }

  public static Expression parse(String text) {
    Tokens tokens = new Tokens(text);
    Expression expression = expression(tokens);
    tokens.expectEnd();
    return expression;
  }

  public static Expression expression(Tokens tokens) {
    ExpressionParser parser = new ExpressionParser(tokens);
    return tokens.nested(() -> parser.chain("or", () -> parser.chain("and", parser::negation)));
  }

  /** An expression without AND, OR, NOT, IN, IS, LIKE or BETWEEN at its top. */
  public static Expression value(Tokens tokens) {
    return tokens.nested(new ExpressionParser(tokens)::comparison);
  }

  private Expression chain(String operator, Supplier<Expression> operand) {
    Position position = tokens.peek().position();
    List<Expression> operands = new ArrayList<>();
    do {
      operands.add(operand.get());
    } while (tokens.accept(operator));
    return operands.size() == 1 ? operands.get(0) : call(operator, position, operands);
  }

  private Expression negation() {
    Position position = tokens.peek().position();
    if (tokens.acceptAny("NOT", "!")) {
      return call("not", position, List.of(tokens.nested(this::negation)));
    }
    Expression value = value(tokens);
    if (tokens.accept("IS")) {
      boolean negated = tokens.accept("NOT");
      return is(value, negated, position);
    }
    int mark = tokens.mark();
    boolean negated = tokens.accept("NOT");
    Expression predicate = predicate(value, position, negated);
    if (predicate == null) {
      // The NOT is someone else's, as in DEFAULT 1 NOT NULL.
      tokens.reset(mark);
      return value;
    }
    return predicate;
  }

  private Expression is(Expression value, boolean negated, Position position) {
    if (tokens.acceptAny("NULL", "UNKNOWN")) {
      return call(negated ? "isnotnull" : "isnull", position, List.of(value));
    }
    if (tokens.accept("DISTINCT", "FROM")) {
      return notIf(!negated, call("<=>", position, List.of(value, value(tokens))));
    }
    if (!tokens.at("TRUE") && !tokens.at("FALSE")) {
      throw tokens.expected("NULL, TRUE, FALSE or DISTINCT FROM");
    }
    Expression truth = Expression.literal(TypedValue.of(tokens.next().is("TRUE")));
    return notIf(negated, call("<=>", position, List.of(value, truth)));
  }

  private @Nullable Expression predicate(Expression value, Position position, boolean negated) {
    if (tokens.accept("BETWEEN")) {
      Expression low = value(tokens);
      tokens.expect("AND");
      return notIf(negated, call("between", position, List.of(value, low, value(tokens))));
    }
    if (tokens.at("IN", "(")) {
      tokens.next();
      return notIf(negated, in(value, position));
    }
    if (tokens.acceptAny("RLIKE", "REGEXP")) {
      return notIf(negated, call("rlike", position, List.of(value, value(tokens))));
    }
    return tokens.at("LIKE") || tokens.at("ILIKE") ? like(value, position, negated) : null;
  }

  private Expression in(Expression value, Position position) {
    Relation query = QueryParser.enclosedQuery(tokens);
    if (query != null) {
      List<Expression> values =
          value instanceof Expression.Call row && row.function().equals("struct")
              ? row.arguments()
              : List.of(value);
      return new Expression.Subquery(Expression.SubqueryKind.IN, values, query);
    }
    List<Expression> arguments = new ArrayList<>(List.of(value));
    arguments.addAll(tokens.enclosedList(() -> expression(tokens)));
    return call("in", position, arguments);
  }

  private Expression like(Expression value, Position position, boolean negated) {
    String function = Names.fold(tokens.next().text());
    if (tokens.at("ALL", "(") || tokens.at("ANY", "(") || tokens.at("SOME", "(")) {
      String joiner = tokens.next().is("ALL") ? "and" : "or";
      List<Expression> tests =
          tokens.enclosedList(
              () -> notIf(negated, call(function, position, List.of(value, expression(tokens)))));
      return tests.size() == 1 ? tests.get(0) : call(joiner, position, tests);
    }
    List<Expression> arguments = new ArrayList<>(List.of(value, value(tokens)));
    if (tokens.accept("ESCAPE")) {
      arguments.add(Expression.literal(TypedValue.of(tokens.string())));
    }
    return notIf(negated, call(function, position, arguments));
  }

  private Expression comparison() {
    Expression left = binary(0);
    while (COMPARISONS.contains(tokens.peek().keyword())) {
      tokens.deepen();
      Token operator = tokens.next();
      boolean negated = operator.is("<>") || operator.is("!=");
      String function = negated || operator.is("==") ? "=" : operator.text();
      left = notIf(negated, call(function, operator.position(), List.of(left, binary(0))));
    }
    return left;
  }

  private Expression binary(int level) {
    if (level == LEVELS.size()) {
      return unary();
    }
    Expression left = binary(level + 1);
    while (true) {
      Token operator = tokens.peek();
      int width = shiftWidth();
      String function = LEVELS.get(level).get(operator.keyword().repeat(width));
      if (function == null) {
        return left;
      }
      tokens.reset(tokens.mark() + width);
      tokens.deepen();
      left = call(function, operator.position(), List.of(left, binary(level + 1)));
    }
  }

  /** The lexer leaves shifts as single brackets, because they also close nested types. */
  private int shiftWidth() {
    int width = 1;
    while ((tokens.at("<") || tokens.at(">")) && tokens.peek(width).is(tokens.peek().text())) {
      width++;
    }
    return width;
  }

  private Expression unary() {
    Token operator = tokens.peek();
    if (operator.is("-") && tokens.peek(1).kind() == Token.Kind.NUMBER) {
      tokens.next();
      return suffixes(Expression.literal(NumberLiterals.read(tokens.next(), true)));
    }
    if (tokens.acceptAny("-", "+", "~")) {
      String function = operator.is("-") ? "negative" : operator.is("+") ? "positive" : "~";
      return call(function, operator.position(), List.of(tokens.nested(this::unary)));
    }
    return suffixes(new OperandParser(tokens).operand());
  }

  private Expression suffixes(Expression operand) {
    Expression result = operand;
    while (true) {
      Position position = tokens.peek().position();
      if (tokens.accept("[")) {
        result = call("[]", position, List.of(result, expression(tokens)));
        tokens.expect("]");
      } else if (tokens.accept(".")) {
        Expression field = Expression.literal(TypedValue.of(tokens.name()));
        result = call(".", position, List.of(result, field));
      } else if (tokens.accept("::")) {
        result = new Expression.Cast(result, TypeParser.type(tokens), Expression.CastMode.CAST);
      } else {
        return result;
      }
      tokens.deepen();
    }
  }

  private static Expression notIf(boolean negated, Expression condition) {
    return negated ? Expression.call("not", condition) : condition;
  }

  static Expression call(String function, Position position, List<Expression> arguments) {
    return new Expression.Call(
        List.of(function), List.copyOf(arguments), Expression.Clauses.NONE, position);
  }
}
