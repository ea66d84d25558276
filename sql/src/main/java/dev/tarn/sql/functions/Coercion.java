package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.BYTE;
import static dev.tarn.model.types.Primitive.DATE;
import static dev.tarn.model.types.Primitive.DOUBLE;
import static dev.tarn.model.types.Primitive.FLOAT;
import static dev.tarn.model.types.Primitive.INT;
import static dev.tarn.model.types.Primitive.LONG;
import static dev.tarn.model.types.Primitive.SHORT;
import static dev.tarn.model.types.Primitive.STRING;
import static dev.tarn.model.types.Primitive.TIMESTAMP;
import static dev.tarn.model.types.Primitive.TIMESTAMP_NTZ;
import static dev.tarn.model.types.Primitive.VOID;

import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** Spark's ANSI rules for the type in which values of different types meet. */
public final class Coercion {
  private static final List<DataType> NUMBERS = List.of(BYTE, SHORT, INT, LONG, FLOAT, DOUBLE);
  private static final List<DataType> DATETIMES = List.of(DATE, TIMESTAMP_NTZ, TIMESTAMP);

  private Coercion() {}

  /** The type of a UNION, CASE or COALESCE of the two. */
  public static Optional<DataType> common(DataType left, DataType right) {
    if (left.equals(right) || right == VOID) {
      return Optional.of(left);
    }
    if (left == VOID) {
      return Optional.of(right);
    }
    if (left.isNumeric() && right.isNumeric()) {
      return Optional.of(widerNumber(left, right));
    }
    if (left.isDatetime() && right.isDatetime()) {
      return Optional.of(later(DATETIMES, left, right));
    }
    if (left == STRING || right == STRING) {
      return withString(left == STRING ? right : left);
    }
    if (left instanceof ArrayType a && right instanceof ArrayType b) {
      return common(a.element(), b.element()).map(ArrayType::new);
    }
    if (left instanceof MapType a && right instanceof MapType b) {
      return common(a.key(), b.key())
          .flatMap(key -> common(a.value(), b.value()).map(value -> new MapType(key, value)));
    }
    return left instanceof StructType a && right instanceof StructType b
        ? commonStruct(a, b)
        : Optional.empty();
  }

  /** The type in which all of them meet; VOID if there are none. */
  public static Optional<DataType> common(List<DataType> types) {
    Optional<DataType> result = Optional.of(VOID);
    for (DataType type : types) {
      result = result.flatMap(sofar -> common(sofar, type));
    }
    return result;
  }

  /** The type in which the two are compared. Structs are compared whatever their fields' names. */
  public static Optional<DataType> forComparison(DataType left, DataType right) {
    if (!isOrderable(left) || !isOrderable(right)) {
      return Optional.empty();
    }
    if (left instanceof StructType a && right instanceof StructType b && a.size() == b.size()) {
      List<Field> renamed = new ArrayList<>();
      for (int i = 0; i < a.size(); i++) {
        renamed.add(b.field(i).withName(a.field(i).name()));
      }
      return commonStruct(a, new StructType(renamed));
    }
    return sameShape(left, right) ? Optional.of(left) : common(left, right);
  }

  /** Whether values can be compared and sorted, which maps cannot. */
  public static boolean isOrderable(DataType type) {
    if (type instanceof StructType struct) {
      return struct.fields().stream().allMatch(field -> isOrderable(field.type()));
    }
    return type instanceof ArrayType array
        ? isOrderable(array.element())
        : !(type instanceof MapType);
  }

  /** Whether a function's argument, or a value stored in a column, is cast without being asked. */
  static boolean isImplicit(DataType from, DataType to) {
    return matches(
        from,
        to,
        (a, b) ->
            a.equals(b)
                || a == VOID
                || (a.isNumeric() && b.isNumeric())
                || (a.isDatetime() && b.isDatetime())
                || (a == STRING && !b.isNested() && b != VOID)
                || (b == STRING && !a.isNested()));
  }

  /** Whether the types differ at most in field names and nullability. */
  static boolean sameShape(DataType left, DataType right) {
    return matches(left, right, DataType::equals);
  }

  /** Whether the two nest alike, with a rule holding wherever they stop doing so. */
  static boolean matches(DataType left, DataType right, BiPredicate<DataType, DataType> rule) {
    if (left instanceof ArrayType a && right instanceof ArrayType b) {
      return matches(a.element(), b.element(), rule);
    }
    if (left instanceof MapType a && right instanceof MapType b) {
      return matches(a.key(), b.key(), rule) && matches(a.value(), b.value(), rule);
    }
    if (left instanceof StructType a && right instanceof StructType b) {
      return a.size() == b.size()
          && IntStream.range(0, a.size())
              .allMatch(i -> matches(a.field(i).type(), b.field(i).type(), rule));
    }
    return rule.test(left, right);
  }

  /** A type as errors show it. */
  static String display(DataType type) {
    return '"' + type.toString().toUpperCase(Locale.ROOT) + '"';
  }

  private static DataType widerNumber(DataType left, DataType right) {
    if (left.isFloating() || right.isFloating()) {
      return DOUBLE;
    }
    if (left.isIntegral() && right.isIntegral()) {
      return later(NUMBERS, left, right);
    }
    DecimalType a = Decimals.holding(left);
    DecimalType b = Decimals.holding(right);
    int whole = Math.max(Decimals.wholeDigits(a), Decimals.wholeDigits(b));
    int scale = Math.min(Math.max(a.scale(), b.scale()), DecimalType.MAX_PRECISION - whole);
    return new DecimalType(whole + scale, scale);
  }

  private static DataType later(List<DataType> order, DataType left, DataType right) {
    return order.indexOf(left) > order.indexOf(right) ? left : right;
  }

  private static Optional<DataType> withString(DataType other) {
    if (other.isNumeric()) {
      return Optional.of(other.isIntegral() ? LONG : DOUBLE);
    }
    return other.isNested() || other.isInterval() ? Optional.empty() : Optional.of(other);
  }

  private static Optional<DataType> commonStruct(StructType left, StructType right) {
    if (left.size() != right.size()) {
      return Optional.empty();
    }
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      Field field = left.field(i);
      Optional<DataType> type = common(field.type(), right.field(i).type());
      if (type.isEmpty() || !field.name().equalsIgnoreCase(right.field(i).name())) {
        return Optional.empty();
      }
      fields.add(new Field(field.name(), type.get()));
    }
    return Optional.of(new StructType(fields));
  }
}
