package dev.tarn.sql.governance;

import dev.tarn.operations.tags.GovernanceChange;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import java.util.function.Function;

/** A statement that changes a tag, a governed tag, a policy, a row filter or a column mask. */
record GovernanceStatement(Function<StatementContext, GovernanceChange> change)
    implements Statement {
  @Override
  public Result execute(StatementContext context) {
    change.apply(context).run(context.operation());
    return Result.done();
  }
}
