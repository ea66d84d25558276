package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.BOOLEAN;
import static dev.tarn.model.types.Primitive.STRING;
import static dev.tarn.model.types.Primitive.TIMESTAMP;
import static dev.tarn.model.types.Primitive.VOID;
import static dev.tarn.sql.functions.FunctionError.DATATYPE_MISMATCH__CAST_WITHOUT_SUGGESTION;
import static dev.tarn.sql.functions.FunctionError.INCOMPATIBLE_DATA_FOR_TABLE__CANNOT_SAFELY_CAST;

import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.StructType;
import java.util.ArrayList;
import java.util.List;

/** Spark's ANSI casts. The cast of a constant is a constant, unless it fails or is nested. */
public final class Casts {
  /** What becomes of a value that does not fit. */
  enum Mode {
    FAIL,
    NULL,
    FAIL_INSERT
  }

  private final Mode mode;
  private final CallContext context;

  private Casts(Mode mode, CallContext context) {
    this.mode = mode;
    this.context = context;
  }

  public static Expr cast(Expr value, DataType type, CallContext context) {
    return new Casts(Mode.FAIL, context).checked(value, type);
  }

  /** Gives NULL for a value that is malformed or out of range. */
  public static Expr tryCast(Expr value, DataType type, CallContext context) {
    return new Casts(Mode.NULL, context).checked(value, type);
  }

  /** Store assignment. As in Delta tables, a string may be stored in any atomic column. */
  public static Expr assign(Expr value, DataType type, CallContext context) {
    if (!Coercion.isImplicit(value.type(), type)) {
      throw INCOMPATIBLE_DATA_FOR_TABLE__CANNOT_SAFELY_CAST.with(
          "A value of type %s cannot be stored as %s without a CAST."
              .formatted(Coercion.display(value.type()), Coercion.display(type)));
    }
    return new Casts(Mode.FAIL_INSERT, context).checked(value, type);
  }

  public static boolean canCast(DataType from, DataType to) {
    return Coercion.matches(from, to, Casts::canCastWhole);
  }

  private static boolean canCastWhole(DataType from, DataType to) {
    return from.equals(to)
        || from == VOID
        || to == STRING
        || (from == STRING && !to.isNested() && !to.isInterval() && to != VOID)
        || (from.isDatetime() && to.isDatetime())
        || (from.isNumeric() && (to.isNumeric() || to == BOOLEAN || to == TIMESTAMP))
        || (to.isNumeric() && (from == BOOLEAN || from == TIMESTAMP));
  }

  private Expr checked(Expr value, DataType type) {
    if (!canCast(value.type(), type)) {
      throw DATATYPE_MISMATCH__CAST_WITHOUT_SUGGESTION.with(
          "Cannot cast %s to %s."
              .formatted(Coercion.display(value.type()), Coercion.display(type)));
    }
    // Even a cast that changes nothing makes an integer literal count with all its type's digits.
    return value.type().isIntegral() && value.isLiteral()
        ? convert(Expr.folded(value.type(), value.value()), type)
        : convert(value, type);
  }

  private Expr convert(Expr value, DataType to) {
    DataType from = value.type();
    if (Coercion.sameShape(from, to)) {
      return value.retyped(to);
    }
    if (value.isNull()) {
      return Expr.folded(to, null);
    }
    if (from == VOID) {
      // It may be raise_error, so it is still computed.
      return Sql.cast(to, "CASE WHEN $0 IS NULL THEN NULL END", value);
    }
    if (to == STRING) {
      return ToText.cast(value, context.zone());
    }
    if (from == STRING) {
      return FromText.cast(value, to, mode == Mode.NULL, context);
    }
    if (to.isNested()) {
      return nested(value, to);
    }
    if (from.isDatetime() && to.isDatetime()) {
      return Times.convert(value, to, context.zone());
    }
    return NumericCasts.cast(value, to, mode);
  }

  private Expr nested(Expr value, DataType to) {
    if (to instanceof ArrayType array) {
      return Sql.transform(value, element -> convert(element, array.element())).retyped(to);
    }
    if (to instanceof MapType map) {
      return Maps.fromEntries(convert(Maps.entries(value), Maps.entriesType(map))).retyped(to);
    }
    StructType struct = (StructType) to;
    return Sql.let(
        value,
        bound -> {
          List<Expr> fields = new ArrayList<>();
          for (int i = 0; i < struct.size(); i++) {
            fields.add(convert(Sql.field(bound, i), struct.field(i).type()));
          }
          return Sql.unlessNull(bound, Sql.struct(struct, fields));
        });
  }
}
