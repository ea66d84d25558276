package dev.tarn.operations.write;

import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.storage.table.CommitDescription;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;

/** The operation behind DELETE, UPDATE, MERGE and REPLACE WHERE. */
public final class ChangeRows {
  private ChangeRows() {}

  /** Completes a commit's description from what was done. */
  @FunctionalInterface
  public interface Report {
    CommitDescription describe(ChangeCounts counts);
  }

  /**
   * @param statement says which rows change. It runs again, on the newest version, if a concurrent
   *     commit touches what it read or changes.
   */
  public static ChangeCounts run(
      OperationContext context, TableHandle table, Function<RowChange, Report> statement) {
    // Its conditions and counts tell of the rows that are there.
    table.require(context, Privilege.SELECT);
    Instant start = context.lakehouse().clock().instant();
    return TableWrite.run(
        context,
        table,
        transaction -> {
          RowChange change = new RowChange(context, transaction, table.isOurs());
          Report report = statement.apply(change);
          ChangeCounts counts = change.apply();
          long millis = Duration.between(start, context.lakehouse().clock().instant()).toMillis();
          TableWrite.commit(
              context, transaction, report.describe(counts).withMetric("executionTimeMs", millis));
          return counts;
        });
  }
}
