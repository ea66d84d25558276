package dev.tarn.sql.change;

import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Projection;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.write.ChangeCounts;
import dev.tarn.operations.write.ChangeRows;
import dev.tarn.operations.write.RowChange;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Relation;
import dev.tarn.storage.table.CommitDescription;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * MERGE. The source runs once. Each kind of clause then has a join of its own, so it sees only the
 * columns that it may name, and reads only those that it needs.
 */
record MergeStatement(
    Target target, Relation source, Condition on, MergeClauses clauses, boolean evolve)
    implements Statement {
  @Override
  public Optional<StructType> columns(StatementContext context) {
    return Optional.of(Counts.MERGED.columns());
  }

  @Override
  public Optional<String> explain(StatementContext context) {
    return ChangePlanText.of(
        context,
        target,
        "Merge into",
        text -> {
          Sides sides = sides(context);
          MergeReach finder = new MergeReach(text.attempt(), sides.target(), sides.source());
          List<Clause> bySource =
              clauses.each(clause -> clause.rewritten(sides::applyTo)).notMatchedBySource();
          text.files(
              finder.predicate(finder.ownConditions(sides.applyTo(on.expression())), bySource),
              false);
          text.add("On " + on.text());
          text.add("The source runs first, and its keys may skip more files");
          text.source(Relation.Select.of(List.of(Expression.star()), source, null));
        });
  }

  @Override
  public Result execute(StatementContext context) {
    TableHandle table = target.open(context);
    Sides sides = sides(context);
    ChangeCounts done =
        ChangeRows.run(
            context.operation(),
            table,
            change ->
                merge(new Attempt(context, target, table, change.transaction()), change, sides));
    return Counts.MERGED.result(done.affected(), done.updated(), done.deleted(), done.inserted());
  }

  private record Sides(Qualifier target, Qualifier source) {
    Expression applyTo(Expression expression) {
      return source.applyTo(target.applyTo(expression));
    }
  }

  private Sides sides(StatementContext context) {
    Qualifier into = target.qualifier(context);
    Qualifier using = sourceQualifier(context);
    return into.alias().equalsIgnoreCase(using.alias())
        ? new Sides(into.spelledOut(), using.spelledOut())
        : new Sides(into, using);
  }

  private Qualifier sourceQualifier(StatementContext context) {
    if (source instanceof Relation.Table table) {
      return Qualifier.ofTable(table.name(), context);
    }
    return Qualifier.ofAlias(
        source instanceof Relation.Renamed renamed ? renamed.name() : "_tarn_source");
  }

  private ChangeRows.Report merge(Attempt attempt, RowChange change, Sides sides) {
    Query sourceRows = attempt.store(Relation.Select.of(List.of(Expression.star()), source, null));
    Relation using = sides.source().name(sourceRows, 0);
    TableInput input = attempt.input(evolve);
    clauses.evolve(attempt, input, sides.target(), sourceRows.columns());
    MergeClauses resolved =
        clauses
            .each(clause -> clause.rewritten(sides::applyTo))
            .expanded(attempt.schema(), sides.source(), sourceRows.columns(), input.evolves());
    Expression condition = sides.applyTo(on.expression());
    MergeReach finder = new MergeReach(attempt, sides.target(), sides.source());
    List<Expression> matching = new ArrayList<>(finder.ownConditions(condition));
    matching.addAll(finder.keyConditions(condition, using));
    Predicate reach = finder.predicate(matching, resolved.notMatchedBySource());
    change.transaction().read(reach);
    Relation into = attempt.scan(change, attempt.files(reach), sides.target());

    ClauseRunner runner = new ClauseRunner(attempt, change, sides.target(), input.evolves());
    Relation.On match = new Relation.On(condition);
    List<Long> matched =
        runner.changeJoined(
            new Relation.Join(Relation.JoinKind.INNER, into, using, match), resolved.matched());
    List<Long> bySource =
        runner.changeMatching(
            new Relation.Join(Relation.JoinKind.ANTI, into, using, match),
            Conditions.TRUE,
            resolved.notMatchedBySource());
    runner.insert(
        new Relation.Join(Relation.JoinKind.ANTI, using, into, match), resolved.notMatched());

    OperationContext operation = attempt.context().operation();
    CommitDescription description =
        clauses
            .describe(on.describe(CommitDescription.of("MERGE", operation.user())))
            .withMetric("numSourceRows", Projection.count(operation.execution(), sourceRows))
            .withMetric(
                "numTargetRowsMatchedUpdated",
                sum(matched, clauses.matched(), Clause.Action.UPDATE))
            .withMetric(
                "numTargetRowsMatchedDeleted",
                sum(matched, clauses.matched(), Clause.Action.DELETE))
            .withMetric(
                "numTargetRowsNotMatchedBySourceUpdated",
                sum(bySource, clauses.notMatchedBySource(), Clause.Action.UPDATE))
            .withMetric(
                "numTargetRowsNotMatchedBySourceDeleted",
                sum(bySource, clauses.notMatchedBySource(), Clause.Action.DELETE));
    return counts -> counts.describeMerge(description);
  }

  private static long sum(List<Long> counts, List<Clause> clauses, Clause.Action action) {
    return IntStream.range(0, counts.size())
        .filter(i -> clauses.get(i).action() == action)
        .mapToLong(counts::get)
        .sum();
  }
}
