package dev.tarn.sql.algebra;

import dev.tarn.model.types.DataType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/** An operator made for one use, whose type is therefore already known. */
public abstract class TypedOperator extends SqlFunction {
  private final DataType type;

  /** Calcite compares operators by name, so {@code id} is the same only for equal ones. */
  TypedOperator(int id, DataType type) {
    super(
        "op" + id,
        SqlKind.OTHER_FUNCTION,
        ReturnTypes.explicit(CalciteTypes.of(type)),
        null,
        OperandTypes.VARIADIC,
        SqlFunctionCategory.SYSTEM);
    this.type = type;
  }

  public DataType type() {
    return type;
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    call.getOperandList().forEach(operand -> validator.deriveType(scope, operand));
    return CalciteTypes.of(type);
  }
}
