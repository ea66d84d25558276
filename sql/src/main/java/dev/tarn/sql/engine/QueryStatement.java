package dev.tarn.sql.engine;

import dev.tarn.model.types.StructType;
import dev.tarn.sql.joins.Cardinality;
import dev.tarn.sql.parser.QueryParser;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.planner.PlanText;
import dev.tarn.sql.planner.Planner;
import dev.tarn.sql.syntax.Relation;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A SELECT. */
public record QueryStatement(Relation query) implements Statement {
  static @Nullable Statement parse(Tokens tokens) {
    return QueryParser.atQuery(tokens) ? new QueryStatement(QueryParser.query(tokens)) : null;
  }

  @Override
  public Result execute(StatementContext context) {
    Planner planner = context.planner();
    return Result.of(planner.run(planner.optimized(query)));
  }

  @Override
  public boolean isReadOnly() {
    return true;
  }

  @Override
  public Optional<String> explain(StatementContext context) {
    return Optional.of(
        PlanText.of(
            context.planner().optimized(query), new Cardinality(context.operation())::rows));
  }

  @Override
  public Optional<StructType> columns(StatementContext context) {
    return Optional.of(context.planner().columns(query));
  }
}
