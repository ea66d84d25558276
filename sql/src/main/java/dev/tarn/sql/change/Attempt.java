package dev.tarn.sql.change;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.archive.GuardedArchive;
import dev.tarn.operations.context.PlannedScan;
import dev.tarn.operations.context.ReadRecorder;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.scan.TableScanSql;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.write.RowChange;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.engine.TableFunction;
import dev.tarn.sql.planner.PlanText;
import dev.tarn.sql.planner.Planner;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Expressions;
import dev.tarn.sql.syntax.Relation;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.table.Snapshot;
import dev.tarn.storage.table.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans the queries of one attempt at a statement, with its table at the transaction's version. */
final class Attempt {
  private final StatementContext context;
  private final Target target;
  private final TableHandle table;
  private final Transaction transaction;
  private final Planner planner;
  private @Nullable GuardedTarget guards;

  Attempt(StatementContext context, Target target, TableHandle table, Transaction transaction) {
    this.context = context;
    this.target = target;
    this.table = table;
    this.transaction = transaction;
    planner = context.planner().reading(transaction.snapshot());
  }

  StatementContext context() {
    return context;
  }

  Planner planner() {
    return planner;
  }

  TableMetadata metadata() {
    return transaction.metadata();
  }

  StructType schema() {
    return metadata().schema();
  }

  /** Settled once, when the statement has made its changes to the schema. */
  GuardedTarget guards() {
    if (guards == null) {
      guards = GuardedTarget.of(context.operation(), table, schema());
    }
    return guards;
  }

  TableInput input(boolean evolve) {
    return new TableInput(context, table, transaction, evolve);
  }

  /** If the query reads the table, any row of it may decide the outcome. */
  Query plan(Relation query) {
    ReadRecorder reads = context.operation().reads();
    int before = reads.scansOf(table.location());
    Query planned = planner.plan(target.with().apply(query));
    if (reads.scansOf(table.location()) > before) {
      transaction.read(Predicate.TRUE);
    }
    return planned;
  }

  String explain(Relation query) {
    return PlanText.of(planner.optimized(target.with().apply(query)));
  }

  /** Runs a query once, so that all later uses see the same rows. */
  Query store(Relation query) {
    return context.operation().execution().materialize(plan(query));
  }

  /** The query's columns; empty if it names a column that it does not have. */
  Optional<StructType> columnsIfResolved(Relation query) {
    try {
      return Optional.of(planner.columns(target.with().apply(query)));
    } catch (TarnException e) {
      if (e.errorClass() != GeneralError.UNRESOLVED_COLUMN) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /** A condition on the table's columns, with whatever holds a subquery as unknown. */
  Predicate predicate(Expression condition, Qualifier qualifier) {
    List<Predicate> parts = new ArrayList<>();
    for (Expression conjunct : Conditions.conjuncts(condition)) {
      boolean opaque = Expressions.parts(conjunct).anyMatch(this::isBeyondStatistics);
      parts.add(
          opaque
              ? Predicate.UNKNOWN
              : planner.predicate(conjunct, schema(), List.of(qualifier.alias())));
    }
    if (guards().isFiltered()) {
      // A file may hold hidden rows, so it never matches as a whole.
      parts.add(Predicate.UNKNOWN);
    }
    return Predicate.and(parts);
  }

  /** Statistics know a widened column only in its old type, and a masked one only as stored. */
  private boolean isBeyondStatistics(Expression part) {
    if (!(part instanceof Expression.Name name)) {
      return part instanceof Expression.Subquery;
    }
    StructType stored = transaction.snapshot().schema();
    for (String word : name.parts()) {
      if (guards().isMasked(word)) {
        return true;
      }
      int position = stored.indexOf(word);
      if (position < 0
          ? word.equalsIgnoreCase(TableScanSql.METADATA.name())
          : !stored.field(position).type().equals(schema().field(position).type())) {
        return true;
      }
    }
    return false;
  }

  /** The files in which some row may match; the others count as pruned. */
  List<DataFile> files(Predicate predicate) {
    List<DataFile> files = planner.files(transaction.snapshot(), predicate);
    if (guards().isFiltered()) {
      Snapshot snapshot = transaction.snapshot();
      files =
          snapshot.files().stream()
              .filter(GuardedArchive.needed(context.operation(), table, snapshot, predicate, files))
              .toList();
    }
    context.operation().reads().pruned((long) transaction.snapshot().files().size() - files.size());
    if (table.entry() != null) {
      context
          .operation()
          .reads()
          .planned(
              new PlannedScan(
                  table.id(),
                  transaction.snapshot(),
                  PlannedScan.Filter.of(predicate),
                  List.of(),
                  files));
    }
    return files;
  }

  /** The table's rows in these files, with their positions as hidden columns. */
  Relation scan(RowChange change, List<DataFile> files, Qualifier qualifier) {
    List<Field> extras = extras();
    return qualifier.name(
        new TableFunction.Source(
            change.scan(files, extras),
            TableScanSql.POSITION.size() + extras.size(),
            guards().guarding()));
  }

  /** The table's columns without any rows, to resolve names against. */
  Relation shape(Qualifier qualifier) {
    StructType columns =
        new StructType(Stream.concat(schema().fields().stream(), extras().stream()).toList());
    return qualifier.name(ExecutorSql.values(columns, List.of()), 0);
  }

  private List<Field> extras() {
    boolean hidden = schema().indexOf(TableScanSql.METADATA.name()) < 0;
    return target.namesMetadata() && hidden && !guards().isGuarded()
        ? List.of(TableScanSql.METADATA)
        : List.of();
  }
}
