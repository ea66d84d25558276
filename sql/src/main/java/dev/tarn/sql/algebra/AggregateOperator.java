package dev.tarn.sql.algebra;

import dev.tarn.sql.functions.Expr;
import dev.tarn.sql.functions.Invocation;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.jspecify.annotations.Nullable;

/** A use of one of Spark's aggregate or window functions. A FILTER is its last operand. */
public final class AggregateOperator extends SqlAggFunction {
  /** The clauses of the call, but for its window. */
  public record Options(boolean distinct, boolean ignoreNulls, boolean filtered) {}

  private final Signature signature;
  private final Options options;
  private final BiFunction<List<Expr>, Invocation, String> template;

  public AggregateOperator(
      int id,
      Signature signature,
      Options options,
      BiFunction<List<Expr>, Invocation, String> template) {
    super(
        "op" + id,
        null,
        SqlKind.OTHER_FUNCTION,
        ReturnTypes.explicit(CalciteTypes.of(signature.type())),
        null,
        OperandTypes.VARIADIC,
        SqlFunctionCategory.SYSTEM,
        false,
        false,
        org.apache.calcite.util.Optionality.FORBIDDEN);
    this.signature = signature;
    this.options = options;
    this.template = template;
  }

  public Signature signature() {
    return signature;
  }

  public Options options() {
    return options;
  }

  public String write(List<String> operands, @Nullable String window) {
    return template.apply(signature.with(operands), invocation(operands, window));
  }

  public Invocation invocation(List<String> operands, @Nullable String window) {
    String filter = options.filtered() ? operands.get(operands.size() - 1) : null;
    return new Invocation(options.distinct(), options.ignoreNulls(), filter, window);
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    call.getOperandList().forEach(operand -> validator.deriveType(scope, operand));
    return CalciteTypes.of(signature.type());
  }
}
