package dev.tarn.sql.change;

import dev.tarn.model.types.StructType;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.write.ChangeCounts;
import dev.tarn.operations.write.ChangeRows;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.syntax.Relation;
import dev.tarn.storage.table.CommitDescription;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** UPDATE. */
record UpdateStatement(Target target, List<Assignment> assignments, Condition where)
    implements Statement {
  static UpdateStatement parse(Tokens tokens, UnaryOperator<Relation> with) {
    Target target = Target.aliased(tokens, with);
    tokens.expect("SET");
    return new UpdateStatement(
        target, tokens.list(() -> Assignment.parse(tokens)), Condition.after("WHERE", tokens));
  }

  @Override
  public Optional<StructType> columns(StatementContext context) {
    return Optional.of(Counts.AFFECTED.columns());
  }

  @Override
  public Optional<String> explain(StatementContext context) {
    return ChangePlanText.of(
        context, target, "Update", text -> text.filter(target.qualifier(context), where, false));
  }

  @Override
  public Result execute(StatementContext context) {
    TableHandle table = target.open(context);
    Qualifier qualifier = target.qualifier(context);
    Clause update =
        new Clause(Clause.Action.UPDATE, Condition.ALWAYS, assignments)
            .rewritten(qualifier::applyTo);
    ChangeCounts done =
        ChangeRows.run(
            context.operation(),
            table,
            change -> {
              Attempt attempt = new Attempt(context, target, table, change.transaction());
              RowFilter filter =
                  RowFilter.of(attempt, qualifier, qualifier.applyTo(where.expression()));
              change.transaction().readRowByRow(filter.predicate());
              Relation rows = attempt.scan(change, attempt.files(filter.predicate()), qualifier);
              new ClauseRunner(attempt, change, qualifier, false)
                  .changeMatching(rows, filter.condition(), List.of(update));
              CommitDescription description =
                  where.describe(CommitDescription.of("UPDATE", context.operation().user()));
              return counts ->
                  counts.describeRewrite(
                      description.withMetric("numUpdatedRows", counts.updated()));
            });
    return Counts.AFFECTED.result(done.updated());
  }
}
