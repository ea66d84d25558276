package dev.tarn.sql.archive;

import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.archive.ArchivedFiles;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.engine.Listing;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.files.LogPaths;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** SHOW ARCHIVED FILES. */
record ShowArchivedFiles(RelationName table, @Nullable String where) implements Listing {
  private static final StructType COLUMNS =
      StructType.of(
          new Field("path", Primitive.STRING),
          new Field("size_in_bytes", Primitive.LONG),
          new Field("num_rows", Primitive.LONG),
          new Field("archived_at", Primitive.TIMESTAMP));

  @Override
  public Optional<StructType> columns(StatementContext context) {
    return Optional.of(COLUMNS);
  }

  @Override
  public Rows rows(StatementContext context) {
    TableHandle handle = table.table(context, Privilege.SELECT);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (DataFile file : ArchivedFiles.of(context.operation(), handle, where)) {
      rows.add(
          List.of(
              LogPaths.resolve(handle.location(), file.path()).toUri().toString(),
              file.size(),
              file.liveRows().orElse(0),
              Instant.ofEpochMilli(file.modificationTime())));
    }
    return Rows.of(COLUMNS, rows);
  }
}
