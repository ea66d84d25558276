package dev.tarn.operations.keys;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.layout.FillStatistics;
import dev.tarn.operations.layout.TableLayout;
import dev.tarn.operations.records.AttachmentKind;
import dev.tarn.operations.tables.LayoutRules;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.statistics.StatisticsColumns;
import dev.tarn.storage.table.CommitDescription;
import dev.tarn.storage.table.Snapshot;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;

/**
 * One change of keys that Tarn made.
 *
 * @param version the commit that made it
 * @param evidenceFrom when the scans that led to it begin
 * @param formerKeys physical names
 */
record KeyChange(Instant at, long version, Instant evidenceFrom, List<String> formerKeys) {
  private static final AttachmentKind<KeyChange> KIND =
      new AttachmentKind<>("key_change", 1, KeyChange.class).unaudited();

  private static final int KEPT = 4;

  /** The last few, oldest first. */
  static List<KeyChange> of(Lakehouse lakehouse, UUID table) {
    return KIND.all(lakehouse.metastore(), table).stream()
        .sorted(Comparator.comparingLong(KeyChange::version))
        .toList();
  }

  /** Commits the keys. False if a person has meanwhile taken the choice away from Tarn. */
  static boolean make(TableStudy study, KeyAdvice.Option option) {
    OperationContext context = study.context();
    TableHandle table = study.table();
    List<ColumnPath> keys = option.paths();
    List<ColumnPath> former = TableLayout.keys(study.snapshot());
    CommitDescription description =
        CommitDescription.of("CLUSTER BY", context.user())
            .withParameter("oldClusteringColumns", Objects.toString(TableLayout.listed(former), ""))
            .withParameter("newClusteringColumns", String.join(",", option.keys()))
            .withParameter(AutoClustering.PROPERTY, true);
    Optional<Snapshot> committed =
        table
            .table()
            .alter(
                transaction -> {
                  if (!AutoClustering.isOn(
                      context.lakehouse().metastore(), table.entry(), transaction.snapshot())) {
                    return Optional.empty();
                  }
                  boolean declared = AutoClustering.wasAsked(transaction.metadata());
                  TableMetadata metadata =
                      StatisticsColumns.including(transaction.metadata(), keys)
                          .withProperty(TableLayout.CUTS, option.cuts());
                  List<ColumnPath> checked = LayoutRules.clusteringKeys(metadata, keys);
                  transaction.updateMetadata(
                      metadata.withProperty(
                          TableLayout.CHOSEN_KEYS, declared ? null : TableLayout.listed(checked)));
                  if (declared) {
                    transaction.clusterBy(checked);
                  }
                  return Optional.of(transaction.commit(description));
                });
    committed.ifPresent(
        snapshot -> {
          new KeyChange(
                  context.lakehouse().clock().instant(),
                  snapshot.version(),
                  study.recent().evidenceFrom(),
                  study.physical(former))
              .keep(context.lakehouse(), table.id());
          FillStatistics.forKeys(context, table);
        });
    return committed.isPresent();
  }

  private void keep(Lakehouse lakehouse, UUID table) {
    List<KeyChange> earlier = of(lakehouse, table);
    lakehouse
        .metastore()
        .transact(
            store -> {
              earlier
                  .subList(0, Math.max(0, earlier.size() + 1 - KEPT))
                  .forEach(old -> KIND.remove(store, table, Long.toString(old.version())));
              KIND.put(store, table, Long.toString(version), this);
              return table;
            });
  }
}
