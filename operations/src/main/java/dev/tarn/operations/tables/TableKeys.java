package dev.tarn.operations.tables;

import dev.tarn.model.metastore.KeyConstraint;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.storage.schema.TableMetadata;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads a table's primary and foreign keys, for the planner, DESCRIBE and JDBC's metadata. */
public final class TableKeys {
  private TableKeys() {}

  /**
   * The keys by today's names; each has a name, and each parent its columns. One whose columns or
   * parent are gone, as after RESTORE or DROP TABLE, is left out.
   */
  public static List<KeySpec> of(
      OperationContext context, TableHandle table, TableMetadata metadata) {
    List<KeySpec> keys = new ArrayList<>();
    for (KeyConstraint key : table.keys()) {
      Optional<List<String>> columns = logical(metadata, key.columns());
      KeyConstraint.Reference references = key.references();
      KeySpec.Parent parent = references == null ? null : parent(context, references).orElse(null);
      if (columns.isPresent() && (references == null || parent != null)) {
        keys.add(new KeySpec(key.name(), columns.get(), parent, key.rely()));
      }
    }
    return keys;
  }

  static Optional<List<String>> logical(TableMetadata metadata, List<String> physical) {
    List<String> names =
        physical.stream()
            .flatMap(column -> metadata.logicalPath(List.of(column)).stream())
            .map(path -> path.parts().get(0))
            .toList();
    return names.size() == physical.size() ? Optional.of(names) : Optional.empty();
  }

  private static Optional<KeySpec.Parent> parent(
      OperationContext context, KeyConstraint.Reference references) {
    Metastore metastore = context.lakehouse().metastore();
    return metastore
        .get(references.table())
        .filter(entry -> !entry.isDropped())
        .flatMap(
            entry -> {
              ObjectName name = Entries.nameOf(metastore, entry);
              return TableLookup.metadataIfReadable(context, name, entry)
                  .flatMap(metadata -> logical(metadata, references.columns()))
                  .map(columns -> new KeySpec.Parent(name, columns));
            });
  }
}
