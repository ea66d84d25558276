package dev.tarn.policies.maintenance;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.names.ObjectName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Whether a table's partitions earn their keep.
 *
 * @param filtered the columns that recent scans filtered on, the most used first
 * @param usableAsKeys the columns that can be clustering keys
 */
public record PartitionAdvice(
    List<ColumnPath> columns,
    long partitions,
    long scans,
    List<ColumnPath> filtered,
    Set<ColumnPath> usableAsKeys) {
  private static final int FEWEST_PARTITIONS = 10;
  private static final int FEWEST_SCANS = 5;
  private static final int MOST_KEYS = 4;

  public List<Recommendation> recommendations(ObjectName table, FileHealth health) {
    List<Recommendation> found = new ArrayList<>();
    List<ColumnPath> unused = columns.stream().filter(each -> !filtered.contains(each)).toList();
    boolean judgesUse = scans >= FEWEST_SCANS;
    String statement = conversion(table, judgesUse ? filtered : List.of());
    if (partitions >= FEWEST_PARTITIONS && health.bytes() / partitions * 2 < health.target()) {
      found.add(
          Recommendation.of(
                  Recommendation.Type.OVER_PARTITIONED,
                  "Its %s hold %s on average, less than half of one file's target of %s."
                      .formatted(
                          Amounts.count(partitions, "partition"),
                          Amounts.bytes(health.bytes() / partitions),
                          Amounts.bytes(health.target())),
                  statement)
              .withFigure("partitions", partitions)
              .withFigure("average_partition_bytes", health.bytes() / partitions));
    }
    if (judgesUse && !unused.isEmpty()) {
      found.add(
          Recommendation.of(
                  Recommendation.Type.UNUSED_PARTITION_COLUMNS,
                  "None of its last %s filtered on the partition column %s."
                      .formatted(Amounts.count(scans, "scan"), joined(unused, " or ")),
                  statement)
              .withFigure("recent_scans", scans)
              .withFigure("unused_columns", joined(unused, ",")));
    }
    return found;
  }

  /** By the columns that people filter on, or else by the partition columns. */
  private String conversion(ObjectName table, List<ColumnPath> wanted) {
    String keys =
        Stream.of(wanted, columns)
            .map(choice -> choice.stream().filter(usableAsKeys::contains).limit(MOST_KEYS).toList())
            .filter(choice -> !choice.isEmpty())
            .map(choice -> "(" + joined(choice, ", ") + ")")
            .findFirst()
            .orElse("AUTO");
    return "ALTER TABLE %s REPLACE PARTITIONED BY WITH CLUSTER BY %s"
        .formatted(table.quoted(), keys);
  }

  private static String joined(List<ColumnPath> columns, String between) {
    return columns.stream().map(ColumnPath::toString).collect(Collectors.joining(between));
  }
}
