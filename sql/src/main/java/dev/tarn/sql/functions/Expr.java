package dev.tarn.sql.functions;

import dev.tarn.model.types.DataType;
import dev.tarn.model.types.TypedValue;
import dev.tarn.operations.executor.ExecutorSql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A typed expression in the executor's SQL.
 *
 * @param sql safe to use as an operand without parentheses, and of exactly this type
 * @param constant the value, if the expression is a literal or a bound parameter
 * @param label the name that the expression gives to a field of {@code struct(…)}
 * @param parameters the variables, if the expression is the body of a lambda
 */
public record Expr(
    DataType type,
    String sql,
    @Nullable TypedValue constant,
    @Nullable String label,
    List<String> parameters) {
  public Expr(DataType type, String sql) {
    this(type, sql, null, null, List.of());
  }

  public static Expr of(TypedValue constant) {
    String sql = ExecutorSql.literal(constant.type(), constant.value());
    return new Expr(constant.type(), sql, constant, null, List.of());
  }

  static Expr of(DataType type, @Nullable Object value) {
    return of(new TypedValue(type, value));
  }

  static Expr of(String text) {
    return of(TypedValue.of(text));
  }

  static Expr of(int number) {
    return of(TypedValue.of(number));
  }

  /** A constant that was computed, which Spark's typing rules tell from one that was written. */
  static Expr folded(DataType type, @Nullable Object value) {
    String sql = "(" + ExecutorSql.literal(type, value) + ")";
    return new Expr(type, sql, new TypedValue(type, value), null, List.of());
  }

  boolean isLiteral() {
    return constant != null && !sql.startsWith("(");
  }

  boolean isNull() {
    return constant != null && constant.value() == null;
  }

  /** The constant's value; null if it is NULL or not known. */
  @Nullable Object value() {
    return constant == null ? null : constant.value();
  }

  /** The same SQL, taken as a type that the executor stores in the same way. */
  Expr retyped(DataType newType) {
    TypedValue value = constant == null ? null : new TypedValue(newType, constant.value());
    return new Expr(newType, sql, value, label, parameters);
  }

  public Expr labelled(@Nullable String newLabel) {
    return new Expr(type, sql, constant, newLabel, parameters);
  }

  public Expr asLambda(List<String> variables) {
    return new Expr(type, sql, null, null, variables);
  }
}
