package dev.tarn.server.jdbc;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.model.types.TypedValue;
import dev.tarn.sql.functions.Coercion;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives bound values the types that the same values would have as literals. */
final class Parameters {
  private static final Map<Class<?>, Primitive> PRIMITIVES =
      Map.ofEntries(
          Map.entry(Boolean.class, Primitive.BOOLEAN),
          Map.entry(Byte.class, Primitive.BYTE),
          Map.entry(Short.class, Primitive.SHORT),
          Map.entry(Integer.class, Primitive.INT),
          Map.entry(Long.class, Primitive.LONG),
          Map.entry(Float.class, Primitive.FLOAT),
          Map.entry(Double.class, Primitive.DOUBLE),
          Map.entry(String.class, Primitive.STRING),
          Map.entry(byte[].class, Primitive.BINARY),
          Map.entry(LocalDate.class, Primitive.DATE),
          Map.entry(Instant.class, Primitive.TIMESTAMP),
          Map.entry(LocalDateTime.class, Primitive.TIMESTAMP_NTZ),
          Map.entry(Period.class, Primitive.YEAR_MONTH_INTERVAL),
          Map.entry(Duration.class, Primitive.DAY_TIME_INTERVAL));

  private Parameters() {}

  static List<TypedValue> of(List<?> values) {
    return values.stream().map(Parameters::of).toList();
  }

  static TypedValue of(@Nullable Object value) {
    DataType type = typeOf(value);
    return new TypedValue(type, conform(value, type));
  }

  private static DataType typeOf(@Nullable Object value) {
    if (value == null) {
      return Primitive.VOID;
    } else if (value instanceof BigDecimal decimal) {
      return decimalType(decimal);
    } else if (value instanceof List<?> elements) {
      return new ArrayType(sharedType(elements));
    } else if (value instanceof Map<?, ?> entries) {
      if (entries.keySet().stream().anyMatch(Objects::isNull)) {
        throw GeneralError.INVALID_PARAMETER_VALUE.with("A bound map has a NULL key.");
      }
      return new MapType(sharedType(entries.keySet()), sharedType(entries.values()));
    } else if (value instanceof StructValue struct) {
      List<Field> fields = new ArrayList<>();
      struct
          .fields()
          .forEach(field -> fields.add(new Field("col" + (fields.size() + 1), typeOf(field))));
      return new StructType(fields);
    }
    return Request.checked("a parameter", PRIMITIVES.get(value.getClass()), Primitive.class);
  }

  private static DecimalType decimalType(BigDecimal value) {
    BigDecimal fitted =
        digits(value) <= DecimalType.MAX_PRECISION ? value : value.stripTrailingZeros();
    if (digits(fitted) > DecimalType.MAX_PRECISION) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "The bound value "
              + value
              + " has more than the 38 digits of a DECIMAL; round it first.");
    }
    return new DecimalType((int) digits(fitted), Math.max(fitted.scale(), 0));
  }

  private static long digits(BigDecimal value) {
    return Math.max((long) value.precision() - value.scale(), 0) + Math.max(value.scale(), 0);
  }

  private static DataType sharedType(Collection<?> values) {
    DataType shared = Primitive.VOID;
    for (Object value : values) {
      DataType type = typeOf(value);
      Optional<DataType> wider = exactCommon(shared, type);
      if (wider.isEmpty()) {
        throw GeneralError.INVALID_PARAMETER_VALUE.with(
            "No type holds both the %s and the %s values of a bound array or map exactly."
                .formatted(shared, type));
      }
      shared = wider.get();
    }
    return shared;
  }

  /** A type that holds every value of both as it is. SQL's common type may round or parse. */
  static Optional<DataType> exactCommon(DataType left, DataType right) {
    if (left.equals(right) || right == Primitive.VOID) {
      return Optional.of(left);
    } else if (left == Primitive.VOID) {
      return Optional.of(right);
    } else if (left.isIntegral() && right.isIntegral()) {
      return Coercion.common(left, right);
    } else if (left instanceof DecimalType a && right instanceof DecimalType b) {
      int scale = Math.max(a.scale(), b.scale());
      int precision = Math.max(a.precision() - a.scale(), b.precision() - b.scale()) + scale;
      return precision > DecimalType.MAX_PRECISION
          ? Optional.empty()
          : Optional.of(new DecimalType(precision, scale));
    } else if (left instanceof ArrayType a && right instanceof ArrayType b) {
      return exactCommon(a.element(), b.element()).map(ArrayType::new);
    } else if (left instanceof MapType a && right instanceof MapType b) {
      return exactCommon(a.key(), b.key())
          .flatMap(key -> exactCommon(a.value(), b.value()).map(value -> new MapType(key, value)));
    } else if (left instanceof StructType a
        && right instanceof StructType b
        && a.size() == b.size()) {
      List<Field> fields = new ArrayList<>();
      for (int i = 0; i < a.size(); i++) {
        exactCommon(a.field(i).type(), b.field(i).type())
            .map(a.field(i)::withType)
            .ifPresent(fields::add);
      }
      return fields.size() == a.size() ? Optional.of(new StructType(fields)) : Optional.empty();
    }
    return Optional.empty();
  }

  /** The value in the Java class, and at the scale, that its type names. */
  private static @Nullable Object conform(@Nullable Object value, DataType type) {
    if (value instanceof BigDecimal decimal && type instanceof DecimalType target) {
      return decimal.setScale(target.scale(), RoundingMode.UNNECESSARY);
    } else if (value instanceof Number number && type == Primitive.LONG) {
      return number.longValue();
    } else if (value instanceof Number number && type == Primitive.INT) {
      return number.intValue();
    } else if (value instanceof Number number && type == Primitive.SHORT) {
      return number.shortValue();
    } else if (value instanceof List<?> elements && type instanceof ArrayType array) {
      List<@Nullable Object> conformed = new ArrayList<>();
      elements.forEach(element -> conformed.add(conform(element, array.element())));
      return conformed;
    } else if (value instanceof Map<?, ?> entries && type instanceof MapType map) {
      return conformMap(entries, map);
    } else if (value instanceof StructValue struct && type instanceof StructType target) {
      List<@Nullable Object> conformed = new ArrayList<>();
      struct
          .fields()
          .forEach(field -> conformed.add(conform(field, target.field(conformed.size()).type())));
      return conformed;
    }
    return value;
  }

  private static Object conformMap(Map<?, ?> entries, MapType type) {
    Map<@Nullable Object, @Nullable Object> conformed = new LinkedHashMap<>();
    entries.forEach(
        (key, item) -> conformed.put(conform(key, type.key()), conform(item, type.value())));
    if (conformed.size() < entries.size()) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with("A bound map has two keys of equal value.");
    }
    return conformed;
  }
}
