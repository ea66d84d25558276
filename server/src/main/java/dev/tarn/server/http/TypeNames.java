package dev.tarn.server.http;

import dev.tarn.model.names.Names;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import java.util.Locale;
import java.util.stream.Collectors;

/** Types as replies name them. */
public final class TypeNames {
  private TypeNames() {}

  /** The {@code type_name}: LONG for a BIGINT, and ARRAY for any array. */
  public static String kind(DataType type) {
    if (type instanceof Primitive primitive) {
      return type.isInterval() ? "INTERVAL" : type == Primitive.VOID ? "NULL" : primitive.name();
    }
    // The text of the others starts with their kind, as in decimal(5,2) and map<int,int>.
    return type.toString().split("[(<]", 2)[0].toUpperCase(Locale.ROOT);
  }

  /** The whole type, with its keywords in upper case. */
  public static String sql(DataType type) {
    if (type instanceof ArrayType array) {
      return "ARRAY<" + sql(array.element()) + ">";
    } else if (type instanceof MapType map) {
      return "MAP<" + sql(map.key()) + ", " + sql(map.value()) + ">";
    } else if (type instanceof StructType struct) {
      return struct.fields().stream()
          .map(field -> Names.quoteIfNeeded(field.name()) + ": " + sql(field.type()))
          .collect(Collectors.joining(", ", "STRUCT<", ">"));
    }
    return type.toString().toUpperCase(Locale.ROOT);
  }
}
