package dev.tarn.operations.audit;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.ViewDefinition;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.tables.TableFolders;
import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a statement reads or writes, as it was called then.
 *
 * @param id null, like the name, for files that are not in the catalog
 * @param path null for what has a name
 */
record Dataset(Type type, @Nullable UUID id, @Nullable ObjectName name, @Nullable String path) {
  enum Type {
    TABLE,
    VIEW,
    PATH
  }

  static Dataset of(ObjectName name, Entry entry) {
    Type type =
        entry.definition() instanceof ViewDefinition view && !view.text().isEmpty()
            ? Type.VIEW
            : Type.TABLE;
    return new Dataset(type, entry.id(), name, null);
  }

  static Dataset of(Path path) {
    return new Dataset(Type.PATH, null, null, path.toString());
  }

  /** The table in a folder. */
  static Dataset at(Lakehouse lakehouse, Path folder) {
    return TableFolders.tableAt(lakehouse, folder)
        .map(entry -> of(Entries.nameOf(lakehouse.metastore(), entry), entry))
        .orElseGet(() -> of(folder));
  }

  String shown() {
    return String.valueOf(name != null ? name : path);
  }

  /** The subject of its records in the journal. */
  UUID subject(Lakehouse lakehouse) {
    return id != null ? id : lakehouse.metastore().id();
  }
}
