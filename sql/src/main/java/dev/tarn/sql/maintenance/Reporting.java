package dev.tarn.sql.maintenance;

import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.maintenance.Columns;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A statement that works, and then reports what it did. */
record Reporting<T>(Columns<T> report, boolean isReadOnly, Function<StatementContext, List<T>> work)
    implements Statement {
  @Override
  public Result execute(StatementContext context) {
    return Result.of(Rows.of(report.type(), report.rows(work.apply(context))));
  }

  @Override
  public Optional<StructType> columns(StatementContext context) {
    return Optional.of(report.type());
  }
}
