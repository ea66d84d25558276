package dev.tarn.sql.governance;

import dev.tarn.operations.lifecycle.LifecyclePreview;
import dev.tarn.operations.tags.GovernanceChange;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import java.util.Optional;
import java.util.function.Function;

/** A statement that changes a tag, a governed tag, a policy, a table's guards or its life cycle. */
public record GovernanceStatement(Function<StatementContext, GovernanceChange> change)
    implements Statement {
  @Override
  public Result execute(StatementContext context) {
    change.apply(context).run(context.operation());
    return Result.done();
  }

  @Override
  public Optional<String> explain(StatementContext context) {
    return Optional.of(preview(context).text());
  }

  public LifecyclePreview preview(StatementContext context) {
    return LifecyclePreview.of(context.operation(), change.apply(context));
  }
}
