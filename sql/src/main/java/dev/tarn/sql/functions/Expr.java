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

  public Expr labelled(@Nullable String newLabel) {
    return new Expr(type, sql, constant, newLabel, parameters);
  }

  public Expr asLambda(List<String> variables) {
    return new Expr(type, sql, null, null, variables);
  }
}
