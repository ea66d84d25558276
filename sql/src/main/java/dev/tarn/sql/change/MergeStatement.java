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
import java.util.function.Function;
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
  public Result execute(StatementContext context) {
    TableHandle table = target.open(context);
    Qualifier into = target.qualifier(context);
    Qualifier using = sourceQualifier(context);
    Sides sides =
        into.alias().equalsIgnoreCase(using.alias())
            ? new Sides(into.spelledOut(), using.spelledOut())
            : new Sides(into, using);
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
    Predicate reach = reach(attempt, sides, using, condition, resolved.notMatchedBySource());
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

  /**
   * Holds for every target row that may match a source row, or that a BY SOURCE clause may change.
   */
  private static Predicate reach(
      Attempt attempt, Sides sides, Relation source, Expression on, List<Clause> bySource) {
    Qualifier target = sides.target();
    Relation shape = attempt.shape(target);
    Function<Expression, Boolean> isOfTarget =
        condition ->
            attempt
                .columnsIfResolved(Relation.Select.of(List.of(Conditions.TRUE), shape, condition))
                .isPresent();
    KeyRanges keys = new KeyRanges(attempt, shape, source);
    List<Expression> implied = new ArrayList<>();
    for (Expression conjunct : Conditions.conjuncts(on)) {
      if (!sides.source().isNamedIn(conjunct) && isOfTarget.apply(conjunct)) {
        implied.add(conjunct);
      } else if (conjunct instanceof Expression.Call call
          && List.of("=", "<=>").contains(call.function())) {
        for (int side = 0; side < 2; side++) {
          Expression targetKey = call.arguments().get(side);
          Expression sourceKey = call.arguments().get(1 - side);
          if (!sides.source().isNamedIn(targetKey) && !target.isNamedIn(sourceKey)) {
            keys.implied(targetKey, sourceKey, call.function().equals("<=>"))
                .ifPresent(implied::add);
          }
        }
      }
    }
    List<Predicate> reached =
        new ArrayList<>(List.of(attempt.predicate(Conditions.and(implied), target)));
    for (Clause clause : bySource) {
      Expression condition = clause.condition().expression();
      reached.add(
          isOfTarget.apply(condition) ? attempt.predicate(condition, target) : Predicate.UNKNOWN);
    }
    return Predicate.or(reached);
  }

  private static long sum(List<Long> counts, List<Clause> clauses, Clause.Action action) {
    return IntStream.range(0, counts.size())
        .filter(i -> clauses.get(i).action() == action)
        .mapToLong(counts::get)
        .sum();
  }
}
