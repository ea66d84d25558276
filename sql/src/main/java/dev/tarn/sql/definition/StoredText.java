package dev.tarn.sql.definition;

import dev.tarn.model.names.Names;
import dev.tarn.sql.functions.Functions;
import dev.tarn.sql.parser.ExpressionParser;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Expressions;
import dev.tarn.storage.schema.TableProperties;
import java.util.Map;
import java.util.Set;

/**
 * Reads an expression that goes into a table's log. Other engines evaluate it too, so it may use
 * only the row and built-in functions.
 */
public final class StoredText {
  private static final Set<String> RANDOM =
      Set.of("rand", "random", "randn", "uuid", "shuffle", "monotonically_increasing_id");

  private StoredText() {}

  /** A column's default, which may differ from row to row. */
  static String defaultValue(Tokens tokens) {
    return read(tokens, Set.of());
  }

  /** A CHECK condition or a generated column's expression, in parentheses. */
  static String deterministic(Tokens tokens) {
    tokens.expect("(");
    String text = read(tokens, RANDOM);
    tokens.expect(")");
    return text;
  }

  /** Refuses a constraint that comes as a table property, if its clause would be refused. */
  public static void checkProperties(Map<String, String> properties) {
    properties.forEach(
        (key, condition) -> {
          if (Names.fold(key).startsWith(TableProperties.CONSTRAINT_PREFIX)) {
            read(new Tokens(condition), RANDOM);
          }
        });
  }

  private static String read(Tokens tokens, Set<String> forbidden) {
    int start = tokens.mark();
    Expression expression = ExpressionParser.expression(tokens);
    String text = tokens.textSince(start);
    Expressions.parts(expression).forEach(part -> check(part, text, forbidden));
    return text;
  }

  private static void check(Expression part, String text, Set<String> forbidden) {
    if (part instanceof Expression.Subquery || part instanceof Expression.Parameter) {
      throw DefinitionError.DELTA_UNSUPPORTED_EXPRESSION.with(
          "A table cannot store an expression with a subquery or a parameter: " + text);
    }
    if (!(part instanceof Expression.Call call)) {
      return;
    }
    if (forbidden.contains(call.function())) {
      throw DefinitionError.DELTA_NON_DETERMINISTIC_EXPRESSION.with(
          "A constraint or generated column cannot use %s: %s".formatted(call.function(), text));
    }
    if (Functions.scalar(call.function()).isEmpty() && !call.function().equals("between")) {
      throw DefinitionError.DELTA_UNSUPPORTED_EXPRESSION.with(
          "A table can store only calls of built-in scalar functions, not of %s: %s"
              .formatted(call.function(), text));
    }
  }
}
