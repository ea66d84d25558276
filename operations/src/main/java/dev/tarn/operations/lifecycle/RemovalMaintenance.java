package dev.tarn.operations.lifecycle;

import dev.tarn.model.metastore.Entry;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.history.Vacuum;
import dev.tarn.operations.maintenance.Maintenance;
import dev.tarn.operations.maintenance.Occasion;
import dev.tarn.operations.maintenance.Outcome;
import dev.tarn.operations.maintenance.Proposal;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.policies.lifecycle.Lifecycle;
import dev.tarn.policies.maintenance.Amounts;
import dev.tarn.policies.maintenance.Estimate;
import dev.tarn.policies.maintenance.Evaluation;
import dev.tarn.policies.maintenance.OperationType;
import dev.tarn.storage.schema.TableMetadata;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The VACUUM that ends an expiry once its retention has passed, or an erasure that had to wait. */
public final class RemovalMaintenance implements Maintenance {
  /** A running statement stood in the way. */
  private static final Duration RETRY = Duration.ofMinutes(1);

  @Override
  public OperationType type() {
    return OperationType.VACUUM;
  }

  @Override
  public boolean hasDeadlines() {
    return true;
  }

  @Override
  public String inputs(Lakehouse lakehouse, Entry table) {
    return progress(lakehouse, table);
  }

  static String progress(Lakehouse lakehouse, Entry table) {
    List<String> open =
        Removals.underWay(lakehouse.metastore(), table.id()).stream()
            .map(removal -> removal.id() + removal.status())
            .toList();
    return open.isEmpty() ? "" : open + Lifecycles.fingerprint(lakehouse.metastore(), table);
  }

  @Override
  public Optional<Proposal> evaluate(
      OperationContext context, TableHandle table, Occasion occasion) {
    Lakehouse lakehouse = context.lakehouse();
    List<Removal> waiting =
        Removals.of(lakehouse.metastore(), table.id()).stream()
            .filter(
                removal ->
                    removal.removedAt() == null
                        ? removal.purge() != null
                        : !Clones.stillHolding(lakehouse, removal).equals(removal.clones()))
            .toList();
    if (waiting.isEmpty()) {
      return Optional.empty();
    }
    Instant now = lakehouse.clock().instant();
    TableMetadata metadata = table.table().latest().metadata();
    Lifecycle lifecycle = Lifecycles.of(context, table, metadata);
    if (lifecycle.isHeld()) {
      return ExpiryMaintenance.skip(
          "LEGAL_HOLD",
          "Deleted rows stay on disk while the table is held.",
          now.plus(ExpiryMaintenance.RECHECK));
    }
    Function<Removal, Instant> dueAt = removal -> Removals.due(removal, lifecycle, metadata);
    List<Removal> due =
        waiting.stream().filter(removal -> !dueAt.apply(removal).isAfter(now)).toList();
    Instant first = Collections.min(waiting.stream().map(dueAt).toList());
    if (due.isEmpty()) {
      return ExpiryMaintenance.skip(
          "RETENTION_NOT_PASSED",
          "The files of %s can go from %s.".formatted(rows(waiting), first),
          first);
    }
    if (table.table().oldestInUse() < FinishRemovals.lastPurge(due).version()) {
      return ExpiryMaintenance.skip(
          "FILES_IN_USE",
          "A running statement still reads a version with %s.".formatted(rows(due)),
          now.plus(RETRY));
    }
    FinishRemovals finish = new FinishRemovals(context, table);
    Vacuum.Report planned = finish.vacuum(FinishRemovals.lastPurge(due), true);
    Evaluation evaluation =
        Evaluation.run(
                "RETENTION_PASSED",
                "%s leave the disk with %s (%d bytes) and the older log."
                    .formatted(
                        rows(due), Amounts.count(planned.files().size(), "file"), planned.bytes()),
                Estimate.of(0, planned.bytes()))
            .withDeadline(first)
            .withRecheckAt(now.plus(RETRY));
    return Optional.of(
        new Proposal(
            evaluation,
            () -> {
              FinishRemovals.Report done = finish.remove(due);
              return Outcome.of(0)
                  .withMetric("number_of_deleted_files", done.files())
                  .withMetric("amount_of_data_deleted_bytes", done.bytes());
            }));
  }

  private static String rows(List<Removal> removals) {
    return Amounts.count(removals.stream().mapToLong(Removal::rows).sum(), "deleted row");
  }
}
