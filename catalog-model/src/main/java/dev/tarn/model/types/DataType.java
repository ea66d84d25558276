package dev.tarn.model.types;

/**
 * A Spark SQL type. Each type names the Java class of its values; SQL's NULL is null. {@code
 * toString} gives the type as DESCRIBE shows it, such as {@code array<bigint>}.
 */
public sealed interface DataType permits Primitive, DecimalType, ArrayType, MapType, StructType {
  default boolean isIntegral() {
    return this == Primitive.BYTE
        || this == Primitive.SHORT
        || this == Primitive.INT
        || this == Primitive.LONG;
  }

  default boolean isFloating() {
    return this == Primitive.FLOAT || this == Primitive.DOUBLE;
  }

  default boolean isNumeric() {
    return isIntegral() || isFloating() || this instanceof DecimalType;
  }

  default boolean isDatetime() {
    return this == Primitive.DATE || this == Primitive.TIMESTAMP || this == Primitive.TIMESTAMP_NTZ;
  }

  default boolean isInterval() {
    return this == Primitive.YEAR_MONTH_INTERVAL || this == Primitive.DAY_TIME_INTERVAL;
  }

  default boolean isNested() {
    return this instanceof ArrayType || this instanceof MapType || this instanceof StructType;
  }
}
