package dev.tarn.sql.change;

import dev.tarn.model.types.StructType;
import dev.tarn.sql.functions.Functions;
import dev.tarn.sql.parser.ExpressionParser;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Expressions;
import dev.tarn.sql.syntax.Position;
import java.util.List;

/**
 * {@code column = value}, where the column may be a struct's field and may follow its table's name.
 */
record Assignment(List<String> name, Expression value) {
  static Assignment parse(Tokens tokens) {
    List<String> name = tokens.dottedName();
    tokens.expect("=");
    return new Assignment(name, value(tokens));
  }

  /** Reads a value, which must come from one row and give one value. */
  static Expression value(Tokens tokens) {
    Position start = tokens.peek().position();
    Expression value = ExpressionParser.expression(tokens);
    if (value instanceof Expression.Star
        || Expressions.parts(value).anyMatch(Assignment::spansRows)) {
      throw ChangeError.UNSUPPORTED_EXPR_FOR_OPERATOR.with(
          "The assigned value%s cannot be *, or use an aggregate, window or generator function outside a subquery."
              .formatted(start.suffix()));
    }
    return value;
  }

  private static boolean spansRows(Expression part) {
    return part instanceof Expression.Call call
        && Functions.scalar(call.function()).isEmpty()
        && (Functions.aggregate(call.function()).isPresent()
            || Functions.generator(call.function()).isPresent());
  }

  /** The name within the table. A struct column may be called as the table is. */
  List<String> nameIn(StructType schema, Qualifier table) {
    List<String> stripped = table.strip(name);
    return schema.indexOf(stripped.get(0)) < 0 && schema.indexOf(name.get(0)) >= 0
        ? name
        : stripped;
  }
}
