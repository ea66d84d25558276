package dev.tarn.sql.change;

import dev.tarn.model.types.StructType;
import dev.tarn.model.types.TypedValue;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.Projection;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.scan.TableScanSql;
import dev.tarn.operations.write.RowChange;
import dev.tarn.operations.write.WriteError;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Applies clauses to rows. One query finds each row's first clause that holds and computes the
 * values that this clause needs; its stored result then feeds the deletes, updates and inserts.
 *
 * @param evolves whether struct values may lack fields
 */
record ClauseRunner(Attempt attempt, RowChange change, Qualifier target, boolean evolves) {
  private static final StructType POSITIONS = new StructType(TableScanSql.POSITION);

  /** For rows that hold the table's own, once each. Gives the number of rows for each clause. */
  List<Long> changeMatching(Relation rows, Expression where, List<Clause> clauses) {
    return run(rows, where, clauses, false);
  }

  /** For a join with a source, in which a row of the table may stand several times. */
  List<Long> changeJoined(Relation rows, List<Clause> clauses) {
    // Deleting a row twice is the one case with no doubt about the outcome.
    return run(
        rows, Conditions.TRUE, clauses, !clauses.equals(List.of(Clause.delete(Condition.ALWAYS))));
  }

  /** For rows of a source alone. */
  void insert(Relation rows, List<Clause> clauses) {
    run(rows, Conditions.TRUE, clauses, false);
  }

  private List<Long> run(Relation rows, Expression where, List<Clause> clauses, boolean mayRepeat) {
    if (clauses.isEmpty()) {
      return List.of();
    }
    Selection selection = new Selection();
    if (clauses.get(0).action() != Clause.Action.INSERT) {
      POSITIONS.names().forEach(name -> selection.add(target.column(name)));
    }
    boolean single = clauses.size() == 1;
    Expression chosen = single ? number(0) : firstThatHolds(clauses);
    String chosenColumn = ExecutorSql.column(selection.add(chosen));
    List<NewRow> newRows = new ArrayList<>();
    for (Clause clause : clauses) {
      Expression applies = Expression.call("=", chosen, number(newRows.size()));
      // A value may fail on the rows of other clauses, as a / b does where b = 0.
      UnaryOperator<Expression> guard =
          value ->
              single || value instanceof Expression.Name
                  ? value
                  : Expression.call("case", applies, value, Expression.literal(TypedValue.NULL));
      newRows.add(new NewRow(attempt, target, clause, selection, guard));
    }
    Expression acts =
        single ? clauses.get(0).condition().expression() : Expression.call("isnotnull", chosen);
    Expression filter =
        Conditions.and(
            Stream.of(where, acts).filter(part -> !part.equals(Conditions.TRUE)).toList());
    Relation query = Relation.Select.of(selection.items(), rows, filter);
    Query stored = attempt.store(query);
    if (mayRepeat) {
      requireSingleMatch(stored);
    }
    List<Long> counts = new ArrayList<>();
    for (Clause clause : clauses) {
      Query own =
          Projection.keeping(stored.columns())
              .from(stored, "WHERE " + chosenColumn + " = " + counts.size());
      counts.add(apply(clause, newRows.get(counts.size()), own));
    }
    return counts;
  }

  private long apply(Clause clause, NewRow newRow, Query rows) {
    Conversion conversion =
        new Conversion(
            attempt.context().callContext(),
            evolves,
            ChangeError.DELTA_UPDATE_SCHEMA_MISMATCH_EXPRESSION);
    if (clause.action() == Clause.Action.INSERT) {
      change.insert(newRow.from(rows, conversion));
      return 0;
    }
    Query positions = Projection.keeping(POSITIONS).from(rows);
    return clause.action() == Clause.Action.DELETE
        ? change.delete(positions)
        : change.update(positions, newRow.from(rows, conversion));
  }

  private static Expression firstThatHolds(List<Clause> clauses) {
    List<Expression> arguments = new ArrayList<>();
    for (int i = 0; i < clauses.size(); i++) {
      arguments.add(clauses.get(i).condition().expression());
      arguments.add(number(i));
    }
    arguments.add(Expression.literal(TypedValue.NULL));
    return Expression.call("case", arguments);
  }

  private static Expression number(int number) {
    return Expression.literal(TypedValue.of(number));
  }

  private void requireSingleMatch(Query stored) {
    Query repeated =
        new Query(
            "SELECT c0, c1 FROM (" + stored.sql() + ") GROUP BY c0, c1 HAVING count(*) > 1",
            POSITIONS);
    long count = Projection.count(attempt.context().operation().execution(), repeated);
    if (count > 0) {
      throw WriteError.DELTA_MULTIPLE_SOURCE_ROW_MATCHING_TARGET_ROW_IN_MERGE.with(
          "Several source rows would change the same target row, for %d of the target's rows. Remove the duplicates from the source, as with QUALIFY row_number() OVER (PARTITION BY key ORDER BY …) = 1."
              .formatted(count));
    }
  }
}
