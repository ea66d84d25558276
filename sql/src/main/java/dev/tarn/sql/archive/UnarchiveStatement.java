package dev.tarn.sql.archive;

import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.archive.UnarchiveTable;
import dev.tarn.operations.executor.Rows;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** UNARCHIVE TABLE. */
record UnarchiveStatement(RelationName table, @Nullable String where, Duration period)
    implements Statement {
  private static final StructType COLUMNS =
      StructType.of(
          new Field("num_unarchived_files", Primitive.LONG),
          new Field("num_unarchived_rows", Primitive.LONG),
          new Field("restored_bytes", Primitive.LONG),
          new Field("kept_until", Primitive.TIMESTAMP));

  @Override
  public Optional<StructType> columns(StatementContext context) {
    return Optional.of(COLUMNS);
  }

  @Override
  public Result execute(StatementContext context) {
    UnarchiveTable.Report report =
        UnarchiveTable.run(
            context.operation(), table.table(context, Privilege.MODIFY), where, period);
    List<@Nullable Object> row =
        Arrays.asList((long) report.files(), report.rows(), report.bytes(), report.until());
    return Result.of(Rows.of(COLUMNS, List.of(row)));
  }
}
