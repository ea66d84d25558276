package dev.tarn.sql.parser;

import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.TypedValue;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Position;
import dev.tarn.sql.syntax.Relation;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what operators work on: literals, names, CASE, subqueries and calls. */
record OperandParser(Tokens tokens) {
  /** Words that cannot start an expression, so that a missing one is reported where it is. */
  private static final Set<String> CLAUSE_WORDS =
      Set.of(
          "FROM", "WHERE", "SELECT", "HAVING", "UNION", "AND", "OR", "THEN", "WHEN", "ELSE", "AS");

  Expression operand() {
    Token token = tokens.peek();
    if (token.kind() == Token.Kind.NUMBER) {
      return Expression.literal(NumberLiterals.read(tokens.next(), false));
    }
    if (tokens.atString()) {
      return Expression.literal(TypedValue.of(tokens.string()));
    }
    if (token.is("?")) {
      return new Expression.Parameter(tokens.parameter());
    }
    if (tokens.atNamedParameter()) {
      return new Expression.Parameter(tokens.namedParameter());
    }
    if (token.is("(")) {
      return enclosed();
    }
    if (token.is("{")) {
      return jdbcEscape();
    }
    if (token.is("*")) {
      return star(List.of(), token.position());
    }
    boolean clause = CLAUSE_WORDS.contains(token.keyword()) && !tokens.peek(1).is(".");
    if (!token.isName() || clause) {
      throw tokens.expected("an expression");
    }
    Expression special = keywordForm();
    return special != null ? special : named();
  }

  private @Nullable Expression keywordForm() {
    int mark = tokens.mark();
    Token word = tokens.next();
    Expression form =
        switch (word.keyword()) {
          case "NULL" -> Expression.literal(TypedValue.NULL);
          case "TRUE", "FALSE" -> Expression.literal(TypedValue.of(word.is("TRUE")));
          case "CASE" -> conditional(word.position());
          case "DATE" -> typedString(Primitive.DATE);
          case "TIMESTAMP", "TIMESTAMP_LTZ" -> typedString(Primitive.TIMESTAMP);
          case "TIMESTAMP_NTZ" -> typedString(Primitive.TIMESTAMP_NTZ);
          case "X" -> tokens.atString() ? binary() : null;
          case "INTERVAL" ->
              tokens.atString() || IntervalParser.atAmount(tokens)
                  ? Expression.literal(IntervalParser.literal(tokens))
                  : null;
          case "EXISTS" -> {
            Relation query = QueryParser.enclosedQuery(tokens);
            yield query == null
                ? null
                : new Expression.Subquery(Expression.SubqueryKind.EXISTS, List.of(), query);
          }
          default -> null;
        };
    if (form == null) {
      tokens.reset(mark);
    }
    return form;
  }

  private @Nullable Expression typedString(DataType type) {
    return tokens.atString() ? stringAs(type) : null;
  }

  private Expression stringAs(DataType type) {
    Expression text = Expression.literal(TypedValue.of(tokens.string()));
    return new Expression.Cast(text, type, Expression.CastMode.CAST);
  }

  private Expression binary() {
    if (!tokens.peek().text().matches("\\p{XDigit}*")) {
      throw tokens.expected("hexadecimal digits");
    }
    String hex = tokens.next().text();
    byte[] bytes = HexFormat.of().parseHex(hex.length() % 2 == 0 ? hex : "0" + hex);
    return Expression.literal(new TypedValue(Primitive.BINARY, bytes));
  }

  private Expression jdbcEscape() {
    tokens.expect("{");
    Expression value;
    if (tokens.accept("d")) {
      value = stringAs(Primitive.DATE);
    } else if (tokens.accept("ts")) {
      value = stringAs(Primitive.TIMESTAMP);
    } else {
      tokens.expect("fn");
      value = expression();
    }
    tokens.expect("}");
    return value;
  }

  private Expression named() {
    Position position = tokens.peek().position();
    List<String> parts = tokens.dottedName();
    if (tokens.at(".", "*")) {
      tokens.next();
      return star(parts, position);
    }
    return tokens.at("(")
        ? new CallParser(tokens).call(parts, position)
        : new Expression.Name(parts, position);
  }

  private Expression star(List<String> qualifier, Position position) {
    tokens.expect("*");
    List<Expression.Name> except = List.of();
    if (tokens.at("EXCEPT", "(")
        && tokens.peek(2).isName()
        && !QueryParser.startsQuery(tokens, 2)) {
      tokens.next();
      except = tokens.enclosedList(() -> new Expression.Name(tokens.dottedName(), position));
    }
    return new Expression.Star(qualifier, except, position);
  }

  private Expression enclosed() {
    Position position = tokens.peek().position();
    Relation query = QueryParser.enclosedQuery(tokens);
    if (query != null) {
      return new Expression.Subquery(Expression.SubqueryKind.SCALAR, List.of(), query);
    }
    List<Expression> items =
        tokens.enclosedList(
            () -> {
              Expression value = expression();
              return tokens.accept("AS") ? value.as(tokens.name()) : value;
            });
    return items.size() == 1 && !(items.get(0) instanceof Expression.Alias)
        ? items.get(0)
        : ExpressionParser.call("struct", position, items);
  }

  private Expression conditional(Position position) {
    Expression subject = tokens.at("WHEN") ? null : expression();
    List<Expression> arguments = new ArrayList<>();
    if (subject != null) {
      arguments.add(subject);
    }
    do {
      tokens.expect("WHEN");
      arguments.add(expression());
      tokens.expect("THEN");
      arguments.add(expression());
    } while (tokens.at("WHEN"));
    if (tokens.accept("ELSE")) {
      arguments.add(expression());
    }
    tokens.expect("END");
    return ExpressionParser.call(
        subject == null ? "case" : Expression.Call.CASE_OF_VALUE, position, arguments);
  }

  private Expression expression() {
    return ExpressionParser.expression(tokens);
  }
}
