package dev.tarn.operations.columns;

import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.schema.TableProperties;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Widens a table's types to those of the data being written, as part of schema evolution. */
public final class AutomaticWidening {
  private AutomaticWidening() {}

  /** The definition as it is, unless the table has turned type widening on. */
  public static TableMetadata to(
      OperationContext context, TableMetadata metadata, StructType incoming) {
    if (!metadata.isEnabled(TableProperties.TYPE_WIDENING)) {
      return metadata;
    }
    Map<List<String>, DataType> wider = new LinkedHashMap<>();
    collect(metadata.schema(), incoming, List.of(), wider);
    TableMetadata widened = metadata;
    for (Map.Entry<List<String>, DataType> change : wider.entrySet()) {
      Dependents.requireUnused(context, widened, change.getKey());
      widened =
          widened.withSchema(
              TypeWidening.apply(
                  widened, change.getKey(), new ColumnChange.Type(change.getValue(), null)));
    }
    return widened;
  }

  private static void collect(
      DataType stored, DataType incoming, List<String> name, Map<List<String>, DataType> wider) {
    Function<String, List<String>> child =
        part -> Stream.concat(name.stream(), Stream.of(part)).toList();
    if (stored instanceof StructType struct && incoming instanceof StructType other) {
      for (Field field : struct.fields()) {
        int position = other.indexOf(field.name());
        if (position >= 0) {
          collect(field.type(), other.field(position).type(), child.apply(field.name()), wider);
        }
      }
    } else if (stored instanceof ArrayType array && incoming instanceof ArrayType other) {
      collect(array.element(), other.element(), child.apply("element"), wider);
    } else if (stored instanceof MapType map && incoming instanceof MapType other) {
      collect(map.key(), other.key(), child.apply("key"), wider);
      collect(map.value(), other.value(), child.apply("value"), wider);
    } else if (TypeWidening.widens(stored, incoming)
        && stored.isIntegral() == incoming.isIntegral()) {
      // As in Delta, only ALTER TABLE turns whole numbers into fractions.
      wider.put(name, incoming);
    }
  }
}
