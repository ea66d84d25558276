package dev.tarn.operations.keys;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.names.Names;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.guards.Guards;
import dev.tarn.operations.layout.TableLayout;
import dev.tarn.operations.records.AttachmentKind;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.workload.Workloads;
import dev.tarn.storage.table.Snapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * The dry run: replays a table's recent queries on a sample under other keys. The table is only
 * read.
 */
public final class RecommendKeys {
  private static final AttachmentKind<Kept> KEPT =
      new AttachmentKind<>("key_advice", 1, Kept.class).unaudited();

  private static final Duration FRESH_FOR = Duration.ofHours(1);
  private static final Duration ADOPTED_FOR = Duration.ofDays(7);

  /** The share by which the scans, or the table, may grow before advice is stale. */
  private static final double TOLERATED_GROWTH = 0.2;

  private RecommendKeys() {}

  /** {@code scans} is the server's count of the table's scans at the time. */
  record Kept(KeyAdvice advice, long scans) {}

  public static KeyAdvice run(OperationContext context, TableHandle table) {
    requireReader(context, table);
    return remembering(new TableStudy(context, table, Workloads.KEPT_FOR));
  }

  /** The last advice while little has changed since, and otherwise new advice. */
  public static KeyAdvice recent(OperationContext context, TableHandle table) {
    requireReader(context, table);
    return fresh(context.lakehouse(), table).orElseGet(() -> run(context, table));
  }

  /** The last advice, however old. */
  public static Optional<KeyAdvice> remembered(Lakehouse lakehouse, UUID table) {
    return KEPT.get(lakehouse.metastore(), table, "").map(Kept::advice);
  }

  /**
   * The recent advice for just these keys. Whoever names them gets the cuts that it was made with.
   */
  public static Optional<KeyAdvice.Option> adviceFor(
      OperationContext context, TableHandle table, List<ColumnPath> keys) {
    Instant oldest = context.lakehouse().clock().instant().minus(ADOPTED_FOR);
    List<String> names = keys.stream().map(key -> Names.fold(key.toString())).toList();
    return Optional.ofNullable(table.entry())
        .flatMap(entry -> remembered(context.lakehouse(), entry.id()))
        .filter(advice -> !advice.at().isBefore(oldest) && !keys.isEmpty())
        .flatMap(
            advice ->
                advice.options().stream()
                    .filter(
                        option -> option.keys().stream().map(Names::fold).toList().equals(names))
                    .findFirst());
  }

  static void requireReader(OperationContext context, TableHandle table) {
    table.require(context, Privilege.SELECT);
    Guards.requireUnrestricted(context, table, "A replay of queries");
  }

  static Optional<KeyAdvice> fresh(Lakehouse lakehouse, TableHandle table) {
    Snapshot snapshot = table.table().latest();
    long scans = Workloads.scanCount(lakehouse, table.id());
    return KEPT.get(lakehouse.metastore(), table.id(), "")
        .filter(
            kept ->
                scans >= kept.scans()
                    && scans - kept.scans() <= kept.advice().queries() * TOLERATED_GROWTH)
        .map(Kept::advice)
        .filter(
            advice ->
                advice.at().plus(FRESH_FOR).isAfter(lakehouse.clock().instant())
                    && Math.abs(snapshot.sizeInBytes() - advice.tableBytes())
                        <= advice.tableBytes() * TOLERATED_GROWTH
                    && advice.current().paths().equals(TableLayout.keys(snapshot)));
  }

  static KeyAdvice remembering(TableStudy study) {
    KeyAdvice advice = study.advice();
    Lakehouse lakehouse = study.context().lakehouse();
    Entry entry = study.table().entry();
    if (entry != null && (advice.queries() > 0 || remembered(lakehouse, entry.id()).isPresent())) {
      Kept kept = new Kept(advice, Workloads.scanCount(lakehouse, entry.id()));
      lakehouse
          .metastore()
          .transact(
              store -> {
                store.get(entry.id()).ifPresent(still -> KEPT.put(store, still.id(), "", kept));
                return kept;
              });
    }
    return advice;
  }
}
