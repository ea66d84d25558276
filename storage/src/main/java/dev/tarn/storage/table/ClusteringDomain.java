package dev.tarn.storage.table;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.storage.json.LogJson;
import dev.tarn.storage.schema.TableMetadata;
import java.util.List;
import java.util.Map;

/** The domain in which the log keeps a table's clustering keys, by physical name. */
final class ClusteringDomain {
  static final String NAME = "delta.clustering";
  private static final String COLUMNS = "clusteringColumns";

  private ClusteringDomain() {}

  static List<ColumnPath> keys(TableMetadata metadata, Map<String, String> domains) {
    String json = domains.get(NAME);
    if (json == null) {
      return List.of();
    }
    return LogJson.parse(json)
        .path(COLUMNS)
        .valueStream()
        // The specification shows plain names, where Spark writes lists of them.
        .map(path -> path.isTextual() ? List.of(path.asText()) : LogJson.texts(path))
        .flatMap(path -> metadata.logicalPath(path).stream())
        .toList();
  }

  static String configuration(TableMetadata metadata, List<ColumnPath> keys) {
    return LogJson.write(Map.of(COLUMNS, keys.stream().map(metadata::physicalPath).toList()));
  }
}
