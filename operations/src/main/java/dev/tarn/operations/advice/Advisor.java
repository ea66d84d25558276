package dev.tarn.operations.advice;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.history.RetainedHistory;
import dev.tarn.operations.history.Vacuum;
import dev.tarn.operations.layout.CompactFiles;
import dev.tarn.operations.maintenance.PredictiveSetting;
import dev.tarn.operations.maintenance.Usage;
import dev.tarn.operations.tables.LayoutRules;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.workload.ColumnNames;
import dev.tarn.operations.workload.TableScan;
import dev.tarn.operations.workload.Workloads;
import dev.tarn.policies.layout.TargetFileSize;
import dev.tarn.policies.maintenance.Amounts;
import dev.tarn.policies.maintenance.FileHealth;
import dev.tarn.policies.maintenance.HistoryAdvice;
import dev.tarn.policies.maintenance.PartitionAdvice;
import dev.tarn.policies.maintenance.QueryCost;
import dev.tarn.policies.maintenance.Recommendation;
import dev.tarn.policies.maintenance.SmallFiles;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.schema.TableProperties;
import dev.tarn.storage.table.Snapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out the recommendations for one table . */
final class Advisor {
  private final OperationContext context;
  private final TableHandle table;
  private final Entry entry;
  private final ObjectName name;
  private final Snapshot snapshot;
  private final FileHealth health;
  private final List<TableScan> scans;
  private final PredictiveSetting setting;

  Advisor(OperationContext context, TableHandle table) {
    this.context = context;
    this.table = table;
    entry = Objects.requireNonNull(table.entry());
    name = table.catalogName();
    snapshot = table.table().latest();
    health =
        FileHealth.of(
            snapshot.unarchivedFiles().stream().mapToLong(DataFile::size),
            TargetFileSize.of(snapshot.properties(), snapshot.sizeInBytes()));
    scans = Usage.recent(context.lakehouse(), table.id());
    setting = PredictiveSetting.of(context.lakehouse().metastore(), entry);
  }

  Survey survey(String inputs, Surveys.Effort effort) {
    BetterKeys keys = new BetterKeys(context, table, isLookedAfter());
    boolean replayed = keys.replay(scans, effort);
    List<Recommendation> found = new ArrayList<>();
    keys.recommendation().ifPresent(found::add);
    smallFiles().ifPresent(found::add);
    found.addAll(partitions());
    history().ifPresent(found::add);
    if (isLookedAfter()) {
      found.addAll(ManualOptimize.recommendations(context.lakehouse(), entry));
    } else if (table.isManaged()) {
      found.add(switchedOff());
    }
    return new Survey(
        snapshot.version(), inputs, context.lakehouse().clock().instant(), health, found, replayed);
  }

  private boolean isLookedAfter() {
    return table.isManaged() && setting.enabled();
  }

  private Optional<Recommendation> smallFiles() {
    int mergeable = CompactFiles.of(context, snapshot, QueryCost.NONE).mergeable();
    if (mergeable < SmallFiles.FEWEST_FILES) {
      return Optional.empty();
    }
    return Optional.of(
        Recommendation.of(
                Recommendation.Type.SMALL_FILES,
                "Of its %s, %d can be merged. The median file has %s, and the target is %s."
                    .formatted(
                        Amounts.count(health.files(), "file"),
                        mergeable,
                        Amounts.bytes(health.percentiles().get(2)),
                        Amounts.bytes(health.target())),
                "OPTIMIZE " + name.quoted())
            .withFigure("files", health.files())
            .withFigure("small_files", health.smallFiles())
            .withFigure("target_file_bytes", health.target()));
  }

  private List<Recommendation> partitions() {
    TableMetadata metadata = snapshot.metadata();
    if (metadata.partitionColumns().isEmpty()) {
      return List.of();
    }
    List<ColumnPath> columns =
        metadata.partitionFields().stream().map(field -> ColumnPath.of(field.name())).toList();
    Map<String, Long> uses =
        scans.stream()
            .flatMap(
                scan ->
                    Stream.concat(scan.filterColumns().stream(), scan.joinColumns().stream())
                        .distinct())
            .collect(Collectors.groupingBy(column -> column, TreeMap::new, Collectors.counting()));
    List<ColumnPath> filtered =
        new ColumnNames(metadata)
            .logical(
                uses.keySet().stream()
                    .sorted(
                        Comparator.<String, Long>comparing(column -> uses.getOrDefault(column, 0L))
                            .reversed())
                    .toList());
    TableMetadata unpartitioned = metadata.withPartitionColumns(List.of());
    Set<ColumnPath> usable =
        Stream.concat(columns.stream(), filtered.stream())
            .filter(column -> canBeKey(unpartitioned, column))
            .collect(Collectors.toSet());
    long partitions =
        snapshot.unarchivedFiles().stream().map(DataFile::partitionValues).distinct().count();
    return new PartitionAdvice(columns, partitions, scans.size(), filtered, usable)
        .recommendations(name, health);
  }

  private static boolean canBeKey(TableMetadata metadata, ColumnPath column) {
    try {
      return !LayoutRules.clusteringKeys(metadata, List.of(column)).isEmpty();
    } catch (TarnException unfit) {
      return false;
    }
  }

  private Optional<Recommendation> history() {
    if (table.table().isHeld()) {
      return Optional.empty();
    }
    Instant since = context.lakehouse().clock().instant().minus(Workloads.KEPT_FOR);
    long historyBytes = RetainedHistory.bytes(snapshot, context.cancellation());
    Duration retention = TableProperties.deletedFileRetention(snapshot.metadata());
    if (!new HistoryAdvice(snapshot.sizeInBytes(), historyBytes, retention, Duration.ZERO)
        .isCostly()) {
      return Optional.empty();
    }
    Duration oldestRead =
        Workloads.since(context.lakehouse(), table.id(), since).stream()
            .flatMap(scan -> Stream.ofNullable(scan.historyAge()))
            .max(Comparator.naturalOrder())
            .orElse(Duration.ZERO);
    HistoryAdvice advice =
        new HistoryAdvice(snapshot.sizeInBytes(), historyBytes, retention, oldestRead);
    long expired =
        isLookedAfter()
            ? 0
            : Vacuum.run(context, table, new Vacuum.Options(null, false, true)).bytes();
    return expired > 0 ? Optional.of(advice.vacuum(name, expired)) : advice.shorterRetention(name);
  }

  private Recommendation switchedOff() {
    return Recommendation.of(
            Recommendation.Type.OPTIMIZATION_DISABLED,
            "Predictive optimization is set to %s, so nothing looks after its %s, of which %d are small."
                .formatted(
                    setting.text(), Amounts.count(health.files(), "file"), health.smallFiles()),
            "ALTER TABLE %s ENABLE PREDICTIVE OPTIMIZATION".formatted(name.quoted()))
        .withFigure("files", health.files())
        .withFigure("small_files", health.smallFiles());
  }
}
