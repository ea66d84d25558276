package dev.tarn.operations.layout;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.Predicate;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.index.IndexUpkeep;
import dev.tarn.operations.keys.KeyAdvice;
import dev.tarn.operations.keys.RecommendKeys;
import dev.tarn.operations.tables.LayoutRules;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.features.TableFeature;
import dev.tarn.storage.table.CommitDescription;
import dev.tarn.storage.table.Pin;
import dev.tarn.storage.table.Snapshot;
import dev.tarn.storage.table.Transaction;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Turns a partitioned table into a clustered one in place. Only the files that lack their partition
 * values are rewritten, in batches, while the table is still partitioned; one commit then switches.
 */
public final class ReplacePartitioning {
  private static final String OPERATION = "REPLACE PARTITIONED BY WITH CLUSTER BY";

  /**
   * What the conversion did, or would do.
   *
   * @param files the table's files beforehand
   * @param rewritten those of them that needed rewriting
   * @param newFeatures the table features that every writer must support afterwards, and did not
   */
  public record Report(
      List<ColumnPath> keys, int files, List<DataFile> rewritten, List<String> newFeatures) {}

  private final OperationContext context;
  private final TableHandle handle;
  private final List<ColumnPath> askedKeys;
  private final PartitionedFiles files;

  /** With no keys, the partition columns become the keys. */
  public ReplacePartitioning(OperationContext context, TableHandle handle, List<ColumnPath> keys) {
    handle.require(context, Privilege.MANAGE);
    this.context = context;
    this.handle = handle;
    this.askedKeys = keys;
    this.files = new PartitionedFiles(context);
  }

  public Report dryRun() {
    try (Pin pin = handle.table().pinLatest()) {
      Snapshot snapshot = pin.snapshot();
      snapshot.protocol().requireWritable();
      List<String> newFeatures =
          Stream.of(TableFeature.CLUSTERING, TableFeature.DOMAIN_METADATA)
              .filter(feature -> !snapshot.protocol().supports(feature))
              .map(TableFeature::logName)
              .toList();
      return new Report(
          keys(snapshot), snapshot.files().size(), files.incomplete(snapshot), newFeatures);
    }
  }

  public Report run() {
    Report report = dryRun();
    CommitDescription materialize =
        CommitDescription.of("MATERIALIZE PARTITION COLUMNS", context.user());
    new BatchedRewrite(context, handle.table(), materialize)
        .run(
            report.rewritten(),
            (snapshot, eligible) ->
                Compaction.rewriteAll(
                    context,
                    snapshot,
                    files.incomplete(snapshot).stream()
                        .filter(file -> eligible.contains(file.key()))
                        .toList()));
    handle.table().alter(this::switchOver);
    FillStatistics.forKeys(context, handle);
    return report;
  }

  private Snapshot switchOver(Transaction transaction) {
    Snapshot snapshot = transaction.snapshot();
    List<ColumnPath> keys = keys(snapshot);
    // Every file must be converted, so a concurrent append makes this run again.
    transaction.read(Predicate.TRUE);
    List<DataFile> late = files.incomplete(snapshot);
    for (Step step : Compaction.rewriteAll(context, snapshot, late)) {
      List<DataFile> inputs = LayoutFiles.stillIn(snapshot, step.inputs());
      List<DataFile> outputs = step.writer().write(transaction, inputs);
      transaction.rearrange(inputs, unpartitioned(snapshot, outputs.stream()));
      LayoutFiles.requireSameRows(context, snapshot, inputs, outputs);
      IndexUpkeep.written(context, transaction, outputs);
    }
    Set<String> replaced = LayoutFiles.keys(late);
    transaction.restate(
        unpartitioned(
            snapshot, snapshot.files().stream().filter(file -> !replaced.contains(file.key()))));

    List<ColumnPath> former = partitionColumns(snapshot);
    String hierarchical =
        former.stream()
            .filter(keys::contains)
            .map(ColumnPath::toString)
            .collect(Collectors.joining(","));
    transaction.updateMetadata(
        snapshot
            .metadata()
            .withPartitionColumns(List.of())
            .withProperty(LayoutKeys.HIERARCHICAL, hierarchical.isEmpty() ? null : hierarchical)
            .withProperty(
                TableLayout.CUTS,
                RecommendKeys.adviceFor(context, handle, keys)
                    .map(KeyAdvice.Option::cuts)
                    .orElse(null)));
    transaction.clusterBy(keys);
    return transaction.commit(
        CommitDescription.of(OPERATION, context.user())
            .withParameter("oldPartitionColumns", OptimizeTable.json(former))
            .withParameter("newClusteringColumns", OptimizeTable.json(keys)));
  }

  private static List<DataFile> unpartitioned(Snapshot snapshot, Stream<DataFile> files) {
    return files.map(file -> PartitionedFiles.unpartitioned(snapshot, file)).toList();
  }

  private static List<ColumnPath> partitionColumns(Snapshot snapshot) {
    return snapshot.metadata().partitionFields().stream()
        .map(field -> ColumnPath.of(field.name()))
        .toList();
  }

  private List<ColumnPath> keys(Snapshot snapshot) {
    if (snapshot.metadata().partitionColumns().isEmpty()) {
      throw LayoutError.TABLE_NOT_PARTITIONED.with(
          handle.displayName()
              + " is not partitioned. Use ALTER TABLE … CLUSTER BY to give it keys.");
    }
    return LayoutRules.clusteringKeys(
        snapshot.metadata().withPartitionColumns(List.of()),
        askedKeys.isEmpty() ? partitionColumns(snapshot) : askedKeys);
  }
}
