package dev.tarn.storage.kernel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.data.MapValue;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Turns Kernel's columns into JSON rows, so that checkpoints and commits share one parser. */
final class KernelRows {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private KernelRows() {}

  static void forEach(ColumnarBatch batch, Consumer<JsonNode> rows) {
    for (int row = 0; row < batch.getSize(); row++) {
      rows.accept(struct(batch.getSchema(), batch::getColumnVector, row));
    }
  }

  private static JsonNode struct(StructType type, IntFunction<ColumnVector> fields, int row) {
    ObjectNode object = JSON.objectNode();
    for (int i = 0; i < type.length(); i++) {
      ColumnVector field = fields.apply(i);
      if (!field.isNullAt(row)) {
        object.set(type.at(i).getName(), value(field, row));
      }
    }
    return object;
  }

  private static JsonNode value(ColumnVector column, int row) {
    DataType type = column.getDataType();
    if (column.isNullAt(row)) {
      return JSON.nullNode();
    }
    if (type instanceof StringType) {
      return JSON.textNode(column.getString(row));
    }
    if (type instanceof StructType struct) {
      return struct(struct, column::getChild, row);
    }
    if (type instanceof MapType) {
      MapValue map = column.getMap(row);
      ObjectNode object = JSON.objectNode();
      for (int i = 0; i < map.getSize(); i++) {
        object.set(map.getKeys().getString(i), value(map.getValues(), i));
      }
      return object;
    }
    if (type instanceof ArrayType) {
      ArrayNode array = JSON.arrayNode();
      VectorUtils.<String>toJavaList(column.getArray(row)).forEach(array::add);
      return array;
    }
    Object value = VectorUtils.getValueAsObject(column, type, row);
    if (type instanceof DateType) {
      return JSON.textNode(LocalDate.ofEpochDay((Integer) value).toString());
    }
    if (type instanceof TimestampType || type instanceof TimestampNTZType) {
      String text = Instant.EPOCH.plus((Long) value, ChronoUnit.MICROS).toString();
      return JSON.textNode(type instanceof TimestampType ? text : text.replace("Z", ""));
    }
    if (value instanceof Long || value instanceof Integer) {
      return JSON.numberNode(((Number) value).longValue());
    }
    return value instanceof Boolean truth ? JSON.booleanNode(truth) : JSON.pojoNode(value);
  }
}
