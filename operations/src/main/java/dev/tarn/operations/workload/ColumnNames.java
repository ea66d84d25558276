package dev.tarn.operations.workload;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.storage.schema.TableMetadata;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Between a table's columns and the physical names, unchanged by RENAME, that records keep. */
public final class ColumnNames {
  private final Map<ColumnPath, Field> fields;
  private final Map<String, ColumnPath> logical = new HashMap<>();

  public ColumnNames(TableMetadata metadata) {
    fields = metadata.fieldsByPath();
    fields.keySet().forEach(path -> logical.put(physical(metadata, path), path));
  }

  public static String physical(TableMetadata metadata, ColumnPath column) {
    return new ColumnPath(metadata.physicalPath(column)).toString();
  }

  /** Empty if the column has been dropped. */
  public Optional<ColumnPath> logical(String physical) {
    return Optional.ofNullable(logical.get(physical));
  }

  /** Those of the columns that still exist. */
  public List<ColumnPath> logical(List<String> physical) {
    return physical.stream().map(logical::get).filter(Objects::nonNull).toList();
  }

  public DataType type(ColumnPath column) {
    return Objects.requireNonNull(fields.get(column)).type();
  }

  String shown(String physical) {
    return logical(physical).map(ColumnPath::toString).orElse(physical);
  }

  List<String> shown(List<String> physical) {
    return physical.stream().map(this::shown).sorted().toList();
  }
}
