package dev.tarn.sql.change;

import dev.tarn.model.types.StructType;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.write.ChangeCounts;
import dev.tarn.operations.write.ChangeRows;
import dev.tarn.operations.write.RowChange;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.pruning.Optimization;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Relation;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.table.CommitDescription;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** DELETE FROM. */
record DeleteStatement(Target target, Condition where) implements Statement {
  static DeleteStatement parse(Tokens tokens, UnaryOperator<Relation> with) {
    tokens.expect("FROM");
    return new DeleteStatement(Target.aliased(tokens, with), Condition.after("WHERE", tokens));
  }

  @Override
  public Optional<StructType> columns(StatementContext context) {
    return Optional.of(Counts.AFFECTED.columns());
  }

  @Override
  public Optional<String> explain(StatementContext context) {
    return ChangePlanText.of(
        context,
        target,
        "Delete from",
        text -> text.filter(target.qualifier(context), where, true));
  }

  @Override
  public Result execute(StatementContext context) {
    TableHandle table = target.open(context);
    Qualifier qualifier = target.qualifier(context);
    ChangeCounts done =
        ChangeRows.run(
            context.operation(),
            table,
            change -> {
              Attempt attempt = new Attempt(context, target, table, change.transaction());
              deleteWhere(attempt, change, qualifier, qualifier.applyTo(where.expression()));
              CommitDescription description =
                  where.describe(CommitDescription.of("DELETE", context.operation().user()));
              return counts ->
                  counts.describeRewrite(
                      description.withMetric("numDeletedRows", counts.deleted()));
            });
    return Counts.AFFECTED.result(done.deleted());
  }

  static void deleteWhere(
      Attempt attempt, RowChange change, Qualifier qualifier, Expression condition) {
    RowFilter filter = RowFilter.of(attempt, qualifier, condition);
    change.transaction().readRowByRow(filter.predicate());
    List<DataFile> files = attempt.files(filter.predicate());
    if (Optimization.METADATA_DELETES.isOn(attempt.context().operation())) {
      files = change.dropMatching(files, filter.predicate());
    }
    Relation rows = attempt.scan(change, files, qualifier);
    new ClauseRunner(attempt, change, qualifier, false)
        .changeMatching(rows, filter.condition(), List.of(Clause.delete(Condition.ALWAYS)));
  }
}
