package dev.tarn.operations.lifecycle;

import dev.tarn.model.metastore.Metastore;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.guards.Guards;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.write.ChangeRows;
import dev.tarn.operations.write.RowChange;
import dev.tarn.storage.table.CommitDescription;
import dev.tarn.storage.table.DeltaTable;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * ERASE: deletes rows, and at once takes them out of every file that the server keeps for a table.
 */
public final class EraseRows {
  public static final String NOTICE =
      "Time travel, RESTORE and the change feed end for every earlier version of this table.";

  /** How long it waits for statements that read the rows before it leaves the rest to the loop. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

  private static final Duration PAUSE = Duration.ofMillis(20);

  /**
   * @param status as {@link Removal#status}
   * @param clones the names of those that may still hold the rows
   */
  public record Report(
      long rows, int files, long bytes, long oldestVersion, String status, List<String> clones) {}

  private EraseRows() {}

  /** What the caller is told before all else. */
  public static String notice(OperationContext context, TableHandle table) {
    return Guards.restricts(context, table)
        ? NOTICE
            + " You are under a row filter or column mask: the condition is judged on what you can see, and hidden rows stay."
        : NOTICE;
  }

  /** Refuses now what would be refused half way. */
  public static void check(OperationContext context, TableHandle table) {
    table.require(context, Privilege.MODIFY);
    // It ends everyone's time travel and edits the query history.
    table.require(context, Privilege.MANAGE);
    Guards.requireLiftable(context, table, "ERASE");
    table.catalogName();
    table.table().refuseIfHeld("ERASE");
  }

  /**
   * @param delete says which rows go
   */
  public static Report run(
      OperationContext context, TableHandle table, Consumer<RowChange> delete) {
    check(context, table);
    // Without its condition, which is what is to be forgotten.
    CommitDescription description = CommitDescription.of("DELETE", context.user());
    Removal removal =
        Removals.delete(
            context,
            table,
            null,
            () ->
                ChangeRows.run(
                        context,
                        table,
                        change -> {
                          delete.accept(change);
                          return counts ->
                              counts.describeRewrite(
                                  description.withMetric("numDeletedRows", counts.deleted()));
                        })
                    .deleted());
    Removals.audit(context, table, "eraseRows", removal);
    Metastore store = context.lakehouse().metastore();
    FinishRemovals finish = new FinishRemovals(context, table);
    finish.purge();
    context.releaseFiles();
    // Expiries that were waiting for their retention end with it.
    List<Removal> purged =
        Removals.of(store, table.id()).stream()
            .filter(
                each ->
                    each.purge() != null
                        && (each.removedAt() == null || each.id().equals(removal.id())))
            .toList();
    awaitReaders(context, table.table(), FinishRemovals.lastPurge(purged).version());
    FinishRemovals.Report removed = finish.remove(purged);
    Removal outcome =
        Stream.concat(removed.ended().stream(), purged.stream())
            .filter(each -> each.id().equals(removal.id()))
            .findFirst()
            .orElseThrow();
    return new Report(
        removal.rows(),
        removed.files(),
        removed.bytes(),
        Objects.requireNonNull(outcome.purge()).version(),
        outcome.status(),
        Clones.names(context.lakehouse(), outcome.clones(), Access.visible(context)));
  }

  private static void awaitReaders(OperationContext context, DeltaTable table, long version) {
    for (long left = LONGEST_WAIT.dividedBy(PAUSE);
        left > 0 && table.oldestInUse() < version;
        left--) {
      context.cancellation().check();
      LockSupport.parkNanos(PAUSE.toNanos());
    }
  }
}
