package dev.tarn.policies.governance;

import dev.tarn.model.names.Names;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A condition on the tags of one object. {@code toString} gives its SQL.
 *
 * @param arguments a key, and for {@code HAS_TAG_VALUE} then a value
 */
public record TagCondition(Operator operator, List<String> arguments, List<TagCondition> operands) {
  public enum Operator {
    HAS_TAG,
    HAS_TAG_VALUE,
    AND,
    OR,
    NOT
  }

  public static final TagCondition ALWAYS = of(Operator.AND, List.of());

  public TagCondition {
    arguments = List.copyOf(arguments);
    operands = List.copyOf(operands);
  }

  public static TagCondition hasTag(String key) {
    return new TagCondition(Operator.HAS_TAG, List.of(key), List.of());
  }

  public static TagCondition hasTagValue(String key, String value) {
    return new TagCondition(Operator.HAS_TAG_VALUE, List.of(key, value), List.of());
  }

  public static TagCondition of(Operator operator, List<TagCondition> operands) {
    return new TagCondition(operator, List.of(), operands);
  }

  public boolean holdsFor(Map<String, String> tags) {
    return switch (operator) {
      case HAS_TAG -> tags.containsKey(arguments.get(0));
      case HAS_TAG_VALUE -> arguments.get(1).equals(tags.get(arguments.get(0)));
      case AND -> operands.stream().allMatch(operand -> operand.holdsFor(tags));
      case OR -> operands.stream().anyMatch(operand -> operand.holdsFor(tags));
      case NOT -> !operands.get(0).holdsFor(tags);
    };
  }

  /** Each has_tag and has_tag_value in it. */
  public Stream<TagCondition> tests() {
    return arguments.isEmpty() ? operands.stream().flatMap(TagCondition::tests) : Stream.of(this);
  }

  @Override
  public String toString() {
    return switch (operator) {
      case HAS_TAG, HAS_TAG_VALUE ->
          arguments.stream()
              .map(text -> "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'")
              .collect(Collectors.joining(", ", Names.fold(operator.name()) + "(", ")"));
      case AND, OR ->
          operands.isEmpty()
              ? (operator == Operator.AND ? "TRUE" : "FALSE")
              : operands.stream()
                  .map(TagCondition::asOperand)
                  .collect(Collectors.joining(" " + operator + " "));
      case NOT -> "NOT " + operands.get(0).asOperand();
    };
  }

  private String asOperand() {
    return operands.size() > 1 ? "(" + this + ")" : toString();
  }
}
