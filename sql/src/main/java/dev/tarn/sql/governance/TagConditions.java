package dev.tarn.sql.governance;

import dev.tarn.model.errors.TarnException;
import dev.tarn.operations.policies.PolicyError;
import dev.tarn.policies.governance.TagCondition;
import dev.tarn.sql.parser.ExpressionParser;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.syntax.Expression;
import java.util.List;
import java.util.Locale;

/** Reads the conditions of a policy's WHEN and MATCH COLUMNS. */
public final class TagConditions {
  private TagConditions() {}

  public static TagCondition parse(String text) {
    return of(ExpressionParser.parse(text));
  }

  static TagCondition read(Tokens tokens) {
    return of(ExpressionParser.expression(tokens));
  }

  private static TagCondition of(Expression expression) {
    if (expression instanceof Expression.Literal literal
        && literal.value().value() instanceof Boolean truth) {
      return truth ? TagCondition.ALWAYS : TagCondition.of(TagCondition.Operator.OR, List.of());
    }
    if (!(expression instanceof Expression.Call call)
        || !call.clauses().equals(Expression.Clauses.NONE)) {
      throw invalid();
    }
    List<Expression> arguments = call.arguments();
    return switch (call.function()
        + "/"
        + (call.function().matches("and|or") ? "" : arguments.size())) {
      case "has_tag/1", "hastag/1" -> TagCondition.hasTag(text(arguments.get(0)));
      case "has_tag_value/2", "hastagvalue/2" ->
          TagCondition.hasTagValue(text(arguments.get(0)), text(arguments.get(1)));
      case "and/", "or/", "not/1" ->
          TagCondition.of(
              TagCondition.Operator.valueOf(call.function().toUpperCase(Locale.ROOT)),
              arguments.stream().map(TagConditions::of).toList());
      default -> throw invalid();
    };
  }

  private static String text(Expression argument) {
    if (argument instanceof Expression.Literal literal
        && literal.value().value() instanceof String text) {
      return text;
    }
    throw invalid();
  }

  private static TarnException invalid() {
    return PolicyError.INVALID_PARAMETER_VALUE__INVALID_POLICY.with(
        "A policy's condition is made of has_tag('key') and has_tag_value('key', 'value'), with AND, OR and NOT.");
  }
}
