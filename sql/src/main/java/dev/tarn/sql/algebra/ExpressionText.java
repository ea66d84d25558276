package dev.tarn.sql.algebra;

import dev.tarn.model.types.TypedValue;
import dev.tarn.sql.functions.Expr;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlPostfixOperator;

/** Expressions as EXPLAIN shows them. */
public final class ExpressionText {
  private static final int MAX_ARGUMENTS = 12;

  private ExpressionText() {}

  public static String of(RexNode value, List<String> fields) {
    if (value instanceof RexInputRef field) {
      return fields.get(field.getIndex());
    }
    if (!(value instanceof RexCall call)) {
      return value.toString();
    }
    List<String> operands =
        call.getOperands().stream().map(operand -> operand(operand, fields)).toList();
    SqlOperator operator = call.getOperator();
    if (operator instanceof ConstantOperator constant) {
      return constant(constant.value());
    } else if (operator instanceof ScalarOperator scalar) {
      return call(scalar.signature(), operands);
    } else if (operator instanceof AggregateOperator window) {
      return call(window.signature(), operands) + " OVER (…)";
    } else if (operator instanceof SubqueryOperator subquery) {
      return subquery.use() == SubqueryOperator.Use.IN
          ? operands.get(0) + " IN subquery"
          : "subquery";
    } else if (operator instanceof VariableOperator variable) {
      return variable.isOfLambda() ? "element" : "outer value";
    } else if (operator instanceof SqlPostfixOperator) {
      return operands.get(0) + " " + operator.getName();
    }
    return operands.size() == 1
        ? operator.getName() + " " + operands.get(0)
        : String.join(" " + operator.getName() + " ", operands);
  }

  public static String call(Signature signature, List<String> operands) {
    Iterator<String> remaining = operands.iterator();
    List<String> arguments = new ArrayList<>();
    for (Expr argument : signature.arguments()) {
      String text = Signature.isOperand(argument) ? remaining.next() : constant(argument);
      if (arguments.size() <= MAX_ARGUMENTS) {
        arguments.add(arguments.size() == MAX_ARGUMENTS ? "…" : text);
      }
    }
    String name = signature.function();
    return switch (name) {
      case "cast", "try_cast", "assign" ->
          "CAST(" + arguments.get(0) + " AS " + signature.type() + ")";
      case "." -> arguments.get(0) + "." + arguments.get(1).replace("'", "");
      case "[]" -> arguments.get(0) + "[" + arguments.get(1) + "]";
      case "in" ->
          arguments.get(0)
              + " IN ("
              + String.join(", ", arguments.subList(1, arguments.size()))
              + ")";
      case "like" -> arguments.get(0) + " LIKE " + arguments.get(1);
      default ->
          Character.isLetter(name.charAt(0)) || arguments.size() != 2
              ? name + "(" + String.join(", ", arguments) + ")"
              : "(" + arguments.get(0) + " " + name + " " + arguments.get(1) + ")";
    };
  }

  private static String operand(RexNode operand, List<String> fields) {
    return operand.isA(EnumSet.of(SqlKind.AND, SqlKind.OR))
        ? "(" + of(operand, fields) + ")"
        : of(operand, fields);
  }

  private static String constant(Expr constant) {
    TypedValue known = constant.constant();
    if (known == null || known.value() instanceof byte[]) {
      return "<" + constant.type() + " constant>";
    }
    Object value = known.value();
    return value == null
        ? "NULL"
        : value instanceof Number || value instanceof Boolean
            ? value.toString()
            : "'" + value + "'";
  }
}
