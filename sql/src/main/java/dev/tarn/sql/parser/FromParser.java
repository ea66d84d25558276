package dev.tarn.sql.parser;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.TypedValue;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Position;
import dev.tarn.sql.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a FROM clause. */
record FromParser(Tokens tokens) {
  Relation from() {
    return tokens.nested(
        () -> {
          Relation relation = extended(primary());
          while (tokens.accept(",")) {
            tokens.deepen();
            // As in Spark, a JOIN after a comma joins all that stands before it.
            relation =
                extended(
                    new Relation.Join(
                        Relation.JoinKind.INNER, relation, joined(), Relation.On.TRUE));
          }
          return relation;
        });
  }

  private Relation extended(Relation first) {
    Relation relation = first;
    while (true) {
      Relation longer;
      if (tokens.accept("LATERAL", "VIEW")) {
        longer = lateralView(relation);
      } else if (tokens.accept("PIVOT")) {
        longer = renamed(pivot(relation));
      } else if (tokens.accept("UNPIVOT")) {
        longer = renamed(unpivot(relation));
      } else {
        longer = join(relation);
      }
      if (longer == null) {
        return relation;
      }
      tokens.deepen();
      relation = longer;
    }
  }

  private @Nullable Relation join(Relation left) {
    int mark = tokens.mark();
    boolean natural = tokens.accept("NATURAL");
    Relation.JoinKind kind = joinKind();
    if (tokens.mark() == mark && !tokens.at("JOIN")) {
      return null;
    }
    tokens.expect("JOIN");
    Relation right = joined();
    Relation.Match match = Relation.On.TRUE;
    if (natural) {
      match = new Relation.Natural();
    } else if (tokens.accept("ON")) {
      match = new Relation.On(ExpressionParser.expression(tokens));
    } else if (tokens.accept("USING")) {
      match = new Relation.Using(tokens.enclosedList(tokens::name));
    }
    return new Relation.Join(kind, left, right, match);
  }

  private Relation.JoinKind joinKind() {
    if (tokens.accept("LEFT", "SEMI") || tokens.accept("SEMI")) {
      return Relation.JoinKind.SEMI;
    }
    if (tokens.accept("LEFT", "ANTI") || tokens.accept("ANTI")) {
      return Relation.JoinKind.ANTI;
    }
    if (tokens.at("LEFT") || tokens.at("RIGHT") || tokens.at("FULL")) {
      Relation.JoinKind kind = Relation.JoinKind.valueOf(tokens.next().keyword());
      tokens.accept("OUTER");
      return kind;
    }
    tokens.acceptAny("INNER", "CROSS");
    return Relation.JoinKind.INNER;
  }

  private Relation joined() {
    return tokens.accept("LATERAL") ? new Relation.Lateral(primary()) : primary();
  }

  Relation primary() {
    Relation relation = unnamed();
    if (!tokens.accept("TABLESAMPLE")) {
      return renamed(relation);
    }
    Relation sample = sample(relation);
    return renamed(
        relation instanceof Relation.Table table
            ? new Relation.Renamed(sample, table.name().get(table.name().size() - 1), List.of())
            : sample);
  }

  private Relation sample(Relation input) {
    tokens.expect("(");
    Expression amount = ExpressionParser.value(tokens);
    if (tokens.accept("ROWS", ")")) {
      return new Relation.Ordered(input, List.of(), amount, null);
    }
    tokens.expect("PERCENT", ")");
    if (tokens.at("REPEATABLE")) {
      throw GeneralError.UNSUPPORTED_FEATURE.with(
          "A sample cannot be REPEATABLE; filter on a hash of a key instead.");
    }
    Expression draw =
        Expression.call("*", Expression.call("rand"), Expression.literal(TypedValue.of(100)));
    return Relation.Select.of(
        List.of(Expression.star()), input, Expression.call("<", draw, amount));
  }

  private Relation unnamed() {
    Relation query = QueryParser.enclosedQuery(tokens);
    if (query != null) {
      return query;
    }
    if (tokens.accept("(")) {
      Relation command = tokens.command().orElseGet(this::from);
      tokens.expect(")");
      return command;
    }
    if (tokens.at("VALUES") && !tokens.peek(1).is(".")) {
      tokens.next();
      return new Relation.Values(tokens.list(this::row));
    }
    Position position = tokens.peek().position();
    if (tokens.at("WHERE") || tokens.at("SELECT")) {
      throw tokens.expected("a table");
    }
    List<String> name = tokens.dottedName();
    if (tokens.at("(")) {
      return new Relation.TableCall(call(name, position));
    }
    return new Relation.Table(name, asOf(), position);
  }

  private Relation.@Nullable AsOf asOf() {
    if (!tokens.accept("@")) {
      return QueryParser.asOf(tokens);
    }
    if (!tokens.peek().keyword().matches("V\\d{1,18}")) {
      throw tokens.expected("a version such as v12");
    }
    long version = Long.parseLong(tokens.next().text().substring(1));
    return new Relation.AsOf(true, Expression.literal(new TypedValue(Primitive.LONG, version)));
  }

  private Expression.Call call(List<String> name, Position position) {
    if (new CallParser(tokens).call(name, position) instanceof Expression.Call call) {
      return call;
    }
    throw tokens.expected("a table function");
  }

  private List<Expression> row() {
    Position start = tokens.peek().position();
    boolean enclosed = tokens.at("(");
    Expression value = ExpressionParser.expression(tokens);
    // In ((1, 2)) the struct starts a token later than the row, and is its one cell.
    return enclosed
            && value instanceof Expression.Call row
            && row.function().equals("struct")
            && row.position().equals(start)
        ? row.arguments()
        : List.of(value);
  }

  private Relation renamed(Relation relation) {
    String alias = QueryParser.alias(tokens);
    return alias == null
        ? relation
        : new Relation.Renamed(relation, alias, QueryParser.columnNames(tokens));
  }

  private Relation lateralView(Relation left) {
    Relation.JoinKind kind =
        tokens.accept("OUTER") ? Relation.JoinKind.LEFT : Relation.JoinKind.INNER;
    Position position = tokens.peek().position();
    Relation generator = new Relation.TableCall(call(tokens.dottedName(), position));
    String name = tokens.at("AS") ? null : QueryParser.alias(tokens);
    List<String> columns = new ArrayList<>();
    String first = QueryParser.alias(tokens);
    if (first != null) {
      columns.add(first);
      while (tokens.accept(",")) {
        columns.add(tokens.name());
      }
    }
    Relation right =
        new Relation.Renamed(generator, name == null ? "" : name, List.copyOf(columns));
    return new Relation.Join(kind, left, new Relation.Lateral(right), Relation.On.TRUE);
  }

  private Relation pivot(Relation input) {
    tokens.expect("(");
    List<Expression> aggregates = tokens.list(() -> QueryParser.item(tokens));
    tokens.expect("FOR");
    List<String> keys = oneOrMoreNames();
    tokens.expect("IN");
    List<Expression> values = tokens.enclosedList(() -> QueryParser.item(tokens));
    tokens.expect(")");
    return new Relation.Pivot(input, aggregates, keys, values);
  }

  private Relation unpivot(Relation input) {
    boolean includeNulls = !tokens.accept("EXCLUDE", "NULLS") && tokens.accept("INCLUDE", "NULLS");
    tokens.expect("(");
    List<String> values = oneOrMoreNames();
    tokens.expect("FOR");
    String name = tokens.name();
    tokens.expect("IN");
    List<Relation.UnpivotCase> cases =
        tokens.enclosedList(
            () -> {
              List<String> columns = oneOrMoreNames();
              String alias = QueryParser.alias(tokens);
              return new Relation.UnpivotCase(
                  alias == null ? String.join("_", columns) : alias, columns);
            });
    tokens.expect(")");
    return new Relation.Unpivot(input, includeNulls, values, name, cases);
  }

  private List<String> oneOrMoreNames() {
    return tokens.at("(") ? tokens.enclosedList(tokens::name) : List.of(tokens.name());
  }
}
