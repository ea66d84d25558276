package dev.tarn.storage.statistics;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.types.StructType;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.schema.TableProperties;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses the columns that new files get statistics for. */
public final class StatisticsColumns {
  /** The property that lists columns beyond those that Delta's own properties choose. */
  public static final String EXTRA = "tarn.statistics.extraColumns";

  private static final Pattern NAME_PART = Pattern.compile("`((?:[^`]|``)*)`|([^.,`\\s]+)|(,)");

  private StatisticsColumns() {}

  /**
   * The leaves that the table's properties choose, and the clustering keys; no partition column.
   */
  public static List<ColumnPath> of(TableMetadata metadata, List<ColumnPath> clusteringKeys) {
    List<ColumnPath> leaves = new ArrayList<>();
    metadata
        .fieldsByPath()
        .forEach(
            (path, field) -> {
              if (!(field.type() instanceof StructType)
                  && !metadata.partitionColumns().contains(path.parts().get(0))) {
                leaves.add(path);
              }
            });
    String named = metadata.properties().get(TableProperties.STATISTICS_COLUMNS);
    Set<ColumnPath> chosen = new HashSet<>(clusteringKeys);
    chosen.addAll(extra(metadata));
    if (named == null) {
      int count = TableProperties.indexedColumns(metadata);
      chosen.addAll(count < 0 ? leaves : leaves.subList(0, Math.min(count, leaves.size())));
    } else {
      for (ColumnPath prefix : parse(named)) {
        leaves.stream().filter(leaf -> startsWith(leaf, prefix)).forEach(chosen::add);
      }
    }
    return leaves.stream().filter(chosen::contains).toList();
  }

  /** The definition under which these columns get statistics too. */
  public static TableMetadata including(TableMetadata metadata, List<ColumnPath> columns) {
    List<ColumnPath> present = of(metadata, List.of());
    List<ColumnPath> missing =
        columns.stream()
            .filter(
                column ->
                    !present.contains(column)
                        && !metadata.partitionColumns().contains(column.parts().get(0)))
            .toList();
    return missing.isEmpty()
        ? metadata
        : metadata.withProperty(
            EXTRA,
            Stream.concat(extra(metadata).stream(), missing.stream())
                .distinct()
                .map(ColumnPath::toString)
                .collect(Collectors.joining(",")));
  }

  private static List<ColumnPath> extra(TableMetadata metadata) {
    return parse(metadata.properties().getOrDefault(EXTRA, ""));
  }

  /** Reads a list of names such as {@code a, b.`c d`}. */
  public static List<ColumnPath> parse(String names) {
    List<ColumnPath> paths = new ArrayList<>();
    List<String> parts = new ArrayList<>();
    Matcher part = NAME_PART.matcher(names + ",");
    while (part.find()) {
      if (part.group(3) == null) {
        parts.add(part.group(2) != null ? part.group(2) : part.group(1).replace("``", "`"));
      } else if (!parts.isEmpty()) {
        paths.add(new ColumnPath(parts));
        parts.clear();
      }
    }
    return paths;
  }

  private static boolean startsWith(ColumnPath leaf, ColumnPath prefix) {
    return prefix.parts().size() <= leaf.parts().size()
        && IntStream.range(0, prefix.parts().size())
            .allMatch(i -> prefix.parts().get(i).equalsIgnoreCase(leaf.parts().get(i)));
  }
}
