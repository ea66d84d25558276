package dev.tarn.sql.index;

import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.index.IndexReport;
import dev.tarn.operations.index.IndexedTables;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.engine.Listing;
import dev.tarn.sql.engine.StatementContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * SHOW INDEXES.
 *
 * @param table null for all tables of the current schema
 */
record ShowIndexes(@Nullable RelationName table) implements Listing {
  private static final StructType COLUMNS =
      StructType.of(
          new Field("index_name", Primitive.STRING),
          new Field("column_name", Primitive.STRING),
          new Field("table_name", Primitive.STRING),
          new Field("usable", Primitive.BOOLEAN),
          new Field("indexed_files", Primitive.LONG),
          new Field("total_files", Primitive.LONG),
          new Field("size_in_bytes", Primitive.LONG));

  @Override
  public Optional<StructType> columns(StatementContext context) {
    return Optional.of(COLUMNS);
  }

  @Override
  public Rows rows(StatementContext context) {
    List<TableHandle> tables =
        table == null
            ? IndexedTables.in(
                context.operation(), context.session().schema(), indexes -> !indexes.isEmpty())
            : List.of(table.table(context, Privilege.BROWSE));
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (TableHandle handle : tables) {
      for (IndexReport index : IndexReport.of(context.operation(), handle)) {
        rows.add(
            List.of(
                index.name(),
                index.column(),
                handle.displayName(),
                index.usable(),
                index.indexedFiles(),
                index.totalFiles(),
                index.bytes()));
      }
    }
    return Rows.of(COLUMNS, rows);
  }
}
