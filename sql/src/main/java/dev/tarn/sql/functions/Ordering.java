package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.BOOLEAN;
import static dev.tarn.sql.functions.FunctionError.DATATYPE_MISMATCH__INVALID_ORDERING_TYPE;

import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import java.util.List;

/** Spark's order of nested values, in which a NULL element or field comes first. */
public final class Ordering {
  private Ordering() {}

  /** An expression that the executor orders as Spark orders the value, and NULL only if that is. */
  public static Expr key(Expr value) {
    require(value.type());
    if (value.type() instanceof ArrayType) {
      return Sql.transform(value, Ordering::nullFirst);
    }
    if (!(value.type() instanceof StructType)) {
      return value;
    }
    return Sql.let(
        value,
        struct ->
            Sql.unlessNull(
                struct, tuple(Sql.fields(struct).stream().map(Ordering::nullFirst).toList())));
  }

  static void require(DataType type) {
    if (!Coercion.isOrderable(type)) {
      throw DATATYPE_MISMATCH__INVALID_ORDERING_TYPE.with(
          "Values of type " + Coercion.display(type) + " cannot be compared.");
    }
  }

  /** A key that is never NULL, and least for a value that is. */
  static Expr nullFirst(Expr value) {
    return tuple(List.of(Sql.plain(BOOLEAN, "($0 IS NOT NULL)", value), key(value)));
  }

  static Expr tuple(List<Expr> values) {
    return Sql.struct(
        new StructType(values.stream().map(value -> new Field("", value.type())).toList()), values);
  }
}
