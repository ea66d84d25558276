package dev.tarn.sql.governance;

import dev.tarn.model.errors.TarnException;
import dev.tarn.policies.governance.GuardCall;
import dev.tarn.sql.describe.DefinitionText;
import dev.tarn.sql.parser.ExpressionParser;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.syntax.Expression;
import java.util.List;

/** Reads the arguments of a row filter or column mask: names and literals. */
public final class GuardArguments {
  private GuardArguments() {}

  /** The text as a literal's SQL. What is no literal as it stands is taken to be a string. */
  public static GuardCall.Argument constant(String text) {
    try {
      if (isLiteral(ExpressionParser.parse(text))) {
        return GuardCall.Argument.ofConstant(text);
      }
    } catch (TarnException notSql) {
      return string(text);
    }
    return string(text);
  }

  static List<GuardCall.Argument> list(Tokens tokens) {
    return tokens.accept("(", ")") ? List.of() : tokens.enclosedList(() -> read(tokens));
  }

  private static GuardCall.Argument read(Tokens tokens) {
    int start = tokens.mark();
    Expression argument = ExpressionParser.expression(tokens);
    if (argument instanceof Expression.Name name && name.parts().size() == 1) {
      return GuardCall.Argument.ofAlias(name.parts().get(0));
    }
    if (isLiteral(argument)) {
      return GuardCall.Argument.ofConstant(tokens.textSince(start));
    }
    tokens.reset(start);
    throw tokens.expected("a column or a literal");
  }

  private static boolean isLiteral(Expression expression) {
    return expression instanceof Expression.Literal
        || (expression instanceof Expression.Cast cast && isLiteral(cast.operand()));
  }

  private static GuardCall.Argument string(String text) {
    return GuardCall.Argument.ofConstant(DefinitionText.string(text));
  }
}
