package dev.tarn.sql.syntax;

import dev.tarn.model.types.DataType;
import dev.tarn.model.types.TypedValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as written: immutable, with no name resolved. */
public sealed interface Expression {
  record Literal(TypedValue value) implements Expression {}

  /** A column, perhaps after its table's name and before the names of struct fields. */
  record Name(List<String> parts, Position position) implements Expression {}

  /** A {@code ?}, counted from 0. */
  record Parameter(int index) implements Expression {}

  /** A call of a function, or of an operator by its symbol. The name is in lower case. */
  record Call(List<String> name, List<Expression> arguments, Clauses clauses, Position position)
      implements Expression {
    /** {@code CASE value WHEN …}, under a name that no function can have. */
    public static final String CASE_OF_VALUE = "CASE";

    public String function() {
      return String.join(".", name);
    }
  }

  /** What may surround the arguments of an aggregate or window function. */
  record Clauses(
      boolean distinct, boolean ignoreNulls, @Nullable Expression filter, @Nullable Window over) {
    public static final Clauses NONE = new Clauses(false, false, null, null);
  }

  record Cast(Expression operand, DataType type, CastMode mode) implements Expression {}

  enum CastMode {
    CAST,
    TRY_CAST,
    /** The stricter conversion of a value that is stored in a column. */
    ASSIGN
  }

  record Lambda(List<String> variables, Expression body) implements Expression {}

  /** A subquery; {@code values} are the left side of IN. */
  record Subquery(SubqueryKind kind, List<Expression> values, Relation query)
      implements Expression {}

  enum SubqueryKind {
    SCALAR,
    EXISTS,
    IN
  }

  /** All columns, all of one table, or all fields of one struct. */
  record Star(List<String> qualifier, List<Name> except, Position position) implements Expression {}

  /**
   * An expression with {@code AS}, or an argument with {@code =>}. A generator takes many names.
   */
  record Alias(Expression operand, List<String> names) implements Expression {}

  static Expression literal(TypedValue value) {
    return new Literal(value);
  }

  static Expression name(String... parts) {
    return new Name(List.of(parts), Position.NONE);
  }

  static Expression call(String function, Expression... arguments) {
    return call(function, List.of(arguments));
  }

  static Expression call(String function, List<Expression> arguments) {
    return new Call(List.of(function), List.copyOf(arguments), Clauses.NONE, Position.NONE);
  }

  static Expression star(String... qualifier) {
    return new Star(List.of(qualifier), List.of(), Position.NONE);
  }

  default Expression as(String name) {
    return new Alias(this, List.of(name));
  }
}
