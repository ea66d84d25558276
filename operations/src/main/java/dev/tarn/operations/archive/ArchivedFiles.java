package dev.tarn.operations.archive;

import dev.tarn.model.types.Primitive;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.guards.Guards;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.table.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists a table's archived files without touching the archive. */
public final class ArchivedFiles {
  private ArchivedFiles() {}

  /** Those that a query with this condition, in SQL, would need. */
  public static List<DataFile> of(
      OperationContext context, TableHandle handle, @Nullable String where) {
    handle.require(context, Privilege.SELECT);
    // Which files match a condition tells of the values in them.
    Guards.requireUnrestricted(context, handle, "Choosing among archived files");
    Snapshot snapshot = handle.table().latest();
    if (where != null) {
      context.compiler().compile(where, snapshot.schema(), Primitive.BOOLEAN);
    }
    List<DataFile> files =
        where == null
            ? snapshot.files()
            : snapshot.files(context.compiler().predicate(where, snapshot.schema()));
    return files.stream().filter(DataFile::isArchived).toList();
  }
}
