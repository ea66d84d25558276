package dev.tarn.sql.algebra;

import dev.tarn.model.types.DataType;
import dev.tarn.sql.functions.Expr;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/**
 * One use of a function. Constant arguments are part of it, so only the others are operands in the
 * plan.
 *
 * @param arguments their types; the SQL of each that is not constant is {@link #OPERAND}
 */
public record Signature(String function, DataType type, List<Expr> arguments) {
  public static final String OPERAND = "?";

  public static boolean isOperand(Expr argument) {
    return argument.sql().equals(OPERAND);
  }

  /** The arguments, with this SQL for the operands. */
  public List<Expr> with(List<String> operands) {
    Iterator<String> remaining = operands.iterator();
    return arguments.stream()
        .map(
            argument ->
                isOperand(argument)
                    ? new Expr(
                        argument.type(),
                        remaining.next(),
                        null,
                        argument.label(),
                        argument.parameters())
                    : argument)
        .toList();
  }

  /** The same for two uses that compute the same. */
  public List<Object> key() {
    List<Object> key = new ArrayList<>(List.of(function, type));
    for (Expr argument : arguments) {
      key.add(
          Arrays.asList(argument.type(), argument.sql(), argument.label(), argument.parameters()));
    }
    return key;
  }
}
