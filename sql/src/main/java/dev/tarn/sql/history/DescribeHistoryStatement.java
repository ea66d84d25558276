package dev.tarn.sql.history;

import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.history.DescribeHistory;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.engine.Listing;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.Tokens;
import java.util.Optional;

/** {@code DESCRIBE HISTORY table [LIMIT n]}. */
record DescribeHistoryStatement(RelationName table, long limit) implements Listing {
  static Statement parse(Tokens tokens) {
    RelationName table = HistoryStatements.tableOrPath(tokens);
    return new DescribeHistoryStatement(
        table, tokens.accept("LIMIT") ? tokens.integer() : Long.MAX_VALUE);
  }

  @Override
  public Rows rows(StatementContext context) {
    return DescribeHistory.run(context.operation(), table.table(context, Privilege.SELECT), limit);
  }

  @Override
  public Optional<StructType> columns(StatementContext context) {
    return Optional.of(DescribeHistory.COLUMNS);
  }
}
