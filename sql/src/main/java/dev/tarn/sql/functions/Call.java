package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.BOOLEAN;
import static dev.tarn.model.types.Primitive.DOUBLE;
import static dev.tarn.model.types.Primitive.INT;
import static dev.tarn.model.types.Primitive.STRING;
import static dev.tarn.model.types.Primitive.VOID;
import static dev.tarn.sql.functions.FunctionError.DATATYPE_MISMATCH__BINARY_OP_DIFF_TYPES;
import static dev.tarn.sql.functions.FunctionError.DATATYPE_MISMATCH__DATA_DIFF_TYPES;
import static dev.tarn.sql.functions.FunctionError.DATATYPE_MISMATCH__NON_FOLDABLE_INPUT;
import static dev.tarn.sql.functions.FunctionError.DATATYPE_MISMATCH__UNEXPECTED_INPUT_TYPE;
import static dev.tarn.sql.functions.FunctionError.WRONG_NUM_ARGS;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.MapType;
import java.time.ZoneId;
import java.util.List;

/** One call being checked and written: its arguments, and ways to coerce or refuse them. */
record Call(String name, List<Expr> arguments, CallContext context) {
  int size() {
    return arguments.size();
  }

  Expr get(int position) {
    return arguments.get(position);
  }

  DataType type(int position) {
    return get(position).type();
  }

  ZoneId zone() {
    return context.zone();
  }

  Call with(Expr... others) {
    return new Call(name, List.of(others), context);
  }

  /** Another function or operator, applied in the same statement. */
  Expr invoke(String function, Expr... operands) {
    return Functions.scalar(function).orElseThrow().apply(List.of(operands), context);
  }

  Expr cast(Expr value, DataType type) {
    return Casts.cast(value, type, context);
  }

  /** An argument, cast to a type if Spark would do so unasked. */
  Expr as(int position, DataType type) {
    if (!Coercion.isImplicit(type(position), type)) {
      throw mismatch(position, Coercion.display(type));
    }
    return cast(get(position), type);
  }

  /** An optional argument. */
  Expr as(int position, Expr absent) {
    return position < size() ? as(position, absent.type()) : absent;
  }

  Expr numeric(int position) {
    return type(position).isNumeric() ? get(position) : as(position, DOUBLE);
  }

  Expr integral(int position) {
    if (type(position) != VOID && !type(position).isIntegral()) {
      throw mismatch(position, "an integer type");
    }
    return type(position) == VOID ? as(position, INT) : get(position);
  }

  Expr array(int position) {
    if (!(type(position) instanceof ArrayType)) {
      throw mismatch(position, "ARRAY");
    }
    return get(position);
  }

  Expr map(int position) {
    if (!(type(position) instanceof MapType)) {
      throw mismatch(position, "MAP");
    }
    return get(position);
  }

  DataType element(int position) {
    return ((ArrayType) array(position).type()).element();
  }

  /** The value of an argument that must be a constant other than NULL. */
  Object constant(int position, DataType type) {
    Object value = as(position, type).value();
    if (value == null) {
      throw DATATYPE_MISMATCH__NON_FOLDABLE_INPUT.with(
          "Argument %d of `%s` must be a constant %s that is not NULL."
              .formatted(position + 1, name, Coercion.display(type)));
    }
    return value;
  }

  String constantText(int position) {
    return (String) constant(position, STRING);
  }

  int constantInt(int position) {
    return (Integer) constant(position, INT);
  }

  /** An optional constant BOOLEAN. */
  boolean constantFlag(int position, boolean absent) {
    return position < size() ? (Boolean) constant(position, BOOLEAN) : absent;
  }

  DataType commonType(List<DataType> types) {
    return Coercion.common(types)
        .orElseThrow(
            () ->
                DATATYPE_MISMATCH__DATA_DIFF_TYPES.with(
                    "The inputs of `%s` have no common type: %s."
                        .formatted(name, types.stream().map(Coercion::display).toList())));
  }

  /** The values, each cast to the type that they have in common. */
  List<Expr> unified(List<Expr> values) {
    DataType type = commonType(values.stream().map(Expr::type).toList());
    return values.stream().map(value -> cast(value, type)).toList();
  }

  TarnException mismatch(int position, String expected) {
    return DATATYPE_MISMATCH__UNEXPECTED_INPUT_TYPE.with(
        "Argument %d of `%s` must be %s, but is %s."
            .formatted(position + 1, name, expected, Coercion.display(type(position))));
  }

  TarnException operandMismatch() {
    return DATATYPE_MISMATCH__BINARY_OP_DIFF_TYPES.with(
        "`%s` cannot be applied to %s and %s."
            .formatted(name, Coercion.display(type(0)), Coercion.display(type(1))));
  }

  TarnException unsupported(String form) {
    return GeneralError.UNSUPPORTED_FEATURE.with("`" + name + "` does not support " + form + ".");
  }

  TarnException wrongCount(String expected) {
    return WRONG_NUM_ARGS.with(
        "`%s` takes %s arguments, but was given %d.".formatted(name, expected, size()));
  }

  Call requireCount(int min, int max) {
    if (size() < min || size() > max) {
      throw wrongCount(
          min == max ? "" + min : min + (max == Registry.MANY ? " or more" : " to " + max));
    }
    return this;
  }
}
