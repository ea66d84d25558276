package dev.tarn.sql.writing;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.sql.algebra.AggregateOperator;
import dev.tarn.sql.algebra.ConstantOperator;
import dev.tarn.sql.algebra.ScalarOperator;
import dev.tarn.sql.algebra.SubqueryOperator;
import dev.tarn.sql.algebra.VariableOperator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.sql.SqlBinaryOperator;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlPostfixOperator;

/** Writes expressions as the executor's SQL, each safe to use as an operand. */
final class ExpressionWriter {
  /** Functions that repeat their arguments make the text grow with each level of nesting. */
  private static final int MAX_LENGTH = 64 * 1024 * 1024;

  private final Function<RelNode, String> plans;
  private final Map<SqlOperator, String> outerValues = new HashMap<>();

  ExpressionWriter(Function<RelNode, String> plans) {
    this.plans = plans;
  }

  List<String> write(List<? extends RexNode> values, List<String> fields) {
    return values.stream().map(value -> write(value, fields)).toList();
  }

  String write(RexNode value, List<String> fields) {
    if (value instanceof RexInputRef field) {
      return fields.get(field.getIndex());
    }
    if (value instanceof RexLiteral literal) {
      // Calcite's own rewrites make only NULL, truth values and whole numbers.
      return literal.isNull() ? "NULL" : String.valueOf(literal.getValue2());
    }
    String sql = call((RexCall) value, fields);
    if (sql.length() > MAX_LENGTH) {
      throw GeneralError.LIMIT_EXCEEDED.with(
          "An expression is too large to run; compute its parts in subqueries.");
    }
    return sql;
  }

  private String call(RexCall call, List<String> fields) {
    List<String> operands = write(call.getOperands(), fields);
    SqlOperator operator = call.getOperator();
    if (operator instanceof ConstantOperator constant) {
      return constant.value().sql();
    } else if (operator instanceof ScalarOperator scalar) {
      return scalar.write(operands);
    } else if (operator instanceof AggregateOperator function) {
      return function.write(operands, window(((RexOver) call).getWindow(), fields));
    } else if (operator instanceof VariableOperator variable) {
      return variable.isOfLambda()
          ? variable.getName()
          : Objects.requireNonNull(outerValues.get(variable));
    } else if (operator instanceof SubqueryOperator subquery) {
      return subquery(subquery, operands);
    } else if (call.isA(SqlKind.CAST)) {
      // Calcite casts only to mark a value as nullable.
      return operands.get(0);
    } else if (operator instanceof SqlBinaryOperator) {
      return "(" + String.join(" " + operator.getName() + " ", operands) + ")";
    } else if (operator instanceof SqlPostfixOperator) {
      return "(" + operands.get(0) + " " + operator.getName() + ")";
    } else if (call.isA(SqlKind.NOT)) {
      return "(NOT " + operands.get(0) + ")";
    }
    throw new IllegalStateException("No SQL for Calcite's operator " + operator);
  }

  private String subquery(SubqueryOperator subquery, List<String> operands) {
    int leading = operands.size() - subquery.variables().size();
    for (int i = leading; i < operands.size(); i++) {
      outerValues.put(subquery.variables().get(i - leading), operands.get(i));
    }
    String query = plans.apply(subquery.plan());
    return switch (subquery.use()) {
      case SCALAR -> "(" + query + ")";
      case EXISTS -> "(EXISTS (" + query + "))";
      case IN -> "((" + String.join(", ", operands.subList(0, leading)) + ") IN (" + query + "))";
      case LATERAL, OUTER_LATERAL -> query;
    };
  }

  private String window(RexWindow window, List<String> fields) {
    StringJoiner order = new StringJoiner(", ", " ORDER BY ", "").setEmptyValue("");
    window.orderKeys.forEach(
        key ->
            order.add(
                sortKey(
                    write(key.getKey(), fields),
                    key.getDirection().isDescending(),
                    key.getNullDirection())));
    String partition =
        window.partitionKeys.isEmpty()
            ? ""
            : "PARTITION BY " + String.join(", ", write(window.partitionKeys, fields));
    boolean byDefault =
        !window.isRows()
            && window.getLowerBound().isUnboundedPreceding()
            && (window.orderKeys.isEmpty() || window.getUpperBound().isCurrentRow());
    String frame =
        (window.isRows() ? " ROWS" : " RANGE")
            + " BETWEEN "
            + edge(window.getLowerBound())
            + " AND "
            + edge(window.getUpperBound());
    return partition + order + (byDefault ? "" : frame);
  }

  private String edge(RexWindowBound bound) {
    RexNode offset = bound.getOffset();
    return bound.isCurrentRow()
        ? "CURRENT ROW"
        : (offset == null ? "UNBOUNDED" : write(offset, List.of()))
            + (bound.isPreceding() ? " PRECEDING" : " FOLLOWING");
  }

  static String sortKey(String value, boolean descending, RelFieldCollation.NullDirection nulls) {
    return value
        + (descending ? " DESC" : " ASC")
        + (nulls == RelFieldCollation.NullDirection.FIRST ? " NULLS FIRST" : " NULLS LAST");
  }
}
