package dev.tarn.operations.scan;

import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.storage.table.Snapshot;
import io.delta.kernel.Scan;
import io.delta.kernel.Table;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.data.ScanStateRow;
import io.delta.kernel.internal.util.Utils;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** Reads a table with Delta Kernel's own Parquet reader: a second opinion on every value. */
public final class KernelReader {
  private static final Engine ENGINE = DefaultEngine.create(new Configuration());

  private KernelReader() {}

  /** The newest version's rows, as {@link #text} shows them. */
  public static List<String> read(Snapshot snapshot) throws IOException {
    Scan scan =
        Table.forPath(ENGINE, snapshot.location().toString())
            .getLatestSnapshot(ENGINE)
            .getScanBuilder()
            .build();
    Row state = scan.getScanState(ENGINE);
    List<String> rows = new ArrayList<>();
    for (Row file : Utils.intoRows(scan.getScanFiles(ENGINE)).toInMemoryList()) {
      var stored =
          ENGINE
              .getParquetHandler()
              .readParquetFiles(
                  Utils.singletonCloseableIterator(InternalScanFileUtils.getAddFileStatus(file)),
                  ScanStateRow.getPhysicalDataReadSchema(state),
                  Optional.empty())
              .map(FileReadResult::getData);
      for (FilteredColumnarBatch batch :
          Scan.transformPhysicalData(ENGINE, state, file, stored).toInMemoryList()) {
        for (int i = 0; i < batch.getData().getSize(); i++) {
          int row = i;
          if (batch.getSelectionVector().map(live -> live.getBoolean(row)).orElse(true)) {
            rows.add(text(fields(batch.getData()::getColumnVector, row, snapshot.schema())));
          }
        }
      }
    }
    return rows;
  }

  public static String text(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(KernelReader::text).toList().toString();
    }
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> text(entry.getKey()) + "=" + text(entry.getValue()))
          .toList()
          .toString();
    }
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(value);
  }

  private static List<Object> fields(
      IntFunction<ColumnVector> vectors, int row, StructType struct) {
    return IntStream.range(0, struct.size())
        .mapToObj(i -> value(vectors.apply(i), row, struct.field(i).type()))
        .toList();
  }

  private static List<Object> elements(ColumnVector vector, int size, DataType type) {
    return IntStream.range(0, size).mapToObj(i -> value(vector, i, type)).toList();
  }

  private static Object value(ColumnVector vector, int row, DataType type) {
    if (vector.isNullAt(row)) {
      return null;
    }
    if (type instanceof StructType struct) {
      return fields(vector::getChild, row, struct);
    }
    if (type instanceof ArrayType array) {
      return elements(
          vector.getArray(row).getElements(), vector.getArray(row).getSize(), array.element());
    }
    if (type instanceof MapType map) {
      var entries = vector.getMap(row);
      Map<Object, Object> result = new LinkedHashMap<>();
      for (int i = 0; i < entries.getSize(); i++) {
        result.put(
            value(entries.getKeys(), i, map.key()), value(entries.getValues(), i, map.value()));
      }
      return result;
    }
    if (type instanceof DecimalType decimal) {
      return vector.getDecimal(row).setScale(decimal.scale());
    }
    return switch ((Primitive) type) {
      case BOOLEAN -> vector.getBoolean(row);
      case BYTE -> vector.getByte(row);
      case SHORT -> vector.getShort(row);
      case INT -> vector.getInt(row);
      case LONG -> vector.getLong(row);
      case FLOAT -> vector.getFloat(row);
      case DOUBLE -> vector.getDouble(row);
      case BINARY -> vector.getBinary(row);
      case DATE -> LocalDate.ofEpochDay(vector.getInt(row));
      case TIMESTAMP -> Instant.EPOCH.plus(vector.getLong(row), ChronoUnit.MICROS);
      case TIMESTAMP_NTZ ->
          LocalDateTime.ofInstant(
              Instant.EPOCH.plus(vector.getLong(row), ChronoUnit.MICROS), ZoneOffset.UTC);
      default -> vector.getString(row);
    };
  }
}
