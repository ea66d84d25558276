package dev.tarn.sql.history;

import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.history.RestoreTable;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.QueryParser;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.syntax.Relation;
import java.util.Optional;

/** {@code RESTORE [TABLE] table [TO] {VERSION | TIMESTAMP} AS OF point}. */
record RestoreStatement(RelationName table, Relation.AsOf point) implements Statement {
  static Statement parse(Tokens tokens) {
    tokens.accept("TABLE");
    RelationName table = RelationName.read(tokens);
    tokens.accept("TO");
    Relation.AsOf point = QueryParser.asOf(tokens);
    if (point == null) {
      throw tokens.expected("VERSION AS OF or TIMESTAMP AS OF");
    }
    return new RestoreStatement(table, point);
  }

  @Override
  public Result execute(StatementContext context) {
    TableHandle handle = table.table(context, Privilege.MODIFY);
    return Result.of(
        RestoreTable.run(context.operation(), handle, context.planner().snapshot(handle, point)));
  }

  @Override
  public Optional<StructType> columns(StatementContext context) {
    return Optional.of(RestoreTable.COLUMNS);
  }
}
