package dev.tarn.sql.layout;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.keys.OptimizeExtended;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.TypeParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** OPTIMIZE … EXTENDED: the result of OPTIMIZE, followed by the choice of keys. */
record OptimizeExtendedStatement(TableName table) implements Statement {
  private static final StructType COLUMNS =
      new StructType(
          Stream.of(
                  RewriteStatement.COLUMNS,
                  TypeParser.parseColumns(
                      "clustering_columns ARRAY<STRING>, recommended_columns ARRAY<STRING>, pruning_rate DOUBLE, reason STRING"))
              .flatMap(part -> part.fields().stream())
              .toList());

  @Override
  public Optional<StructType> columns(StatementContext context) {
    return Optional.of(COLUMNS);
  }

  @Override
  public Result execute(StatementContext context) {
    TableHandle handle = table.open(context, Privilege.MODIFY);
    OptimizeExtended.Report report = OptimizeExtended.run(context.operation(), handle);
    List<@Nullable Object> row = new ArrayList<>(RewriteStatement.row(handle, report.rewrite()));
    row.add(report.keys().stream().map(ColumnPath::toString).toList());
    row.add(report.best().keys());
    row.add(report.advice().queries() == 0 ? null : report.best().pruningRate());
    row.add(report.reason());
    return Result.of(Rows.of(COLUMNS, List.of(row)));
  }
}
