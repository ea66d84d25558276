package dev.tarn.operations.tables;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.storage.features.Protocol;
import dev.tarn.storage.json.LogJson;
import dev.tarn.storage.table.Snapshot;
import java.util.Map;
import java.util.TreeMap;

/** What SHOW and DESCRIBE report of a table beyond what its log spells out. */
public final class TableDescription {
  private TableDescription() {}

  /** The table's properties, with those that stand for its protocol and clustering keys. */
  public static Map<String, String> properties(Snapshot snapshot) {
    Map<String, String> properties = new TreeMap<>(snapshot.properties());
    Protocol protocol = snapshot.protocol();
    properties.put("delta.minReaderVersion", Integer.toString(protocol.minReaderVersion()));
    properties.put("delta.minWriterVersion", Integer.toString(protocol.minWriterVersion()));
    protocol
        .writerFeatures()
        .forEach(name -> properties.put(PropertyRules.FEATURE_PREFIX + name, "supported"));
    if (!snapshot.clusteringKeys().isEmpty()) {
      properties.put(
          PropertyRules.CLUSTERING_COLUMNS,
          LogJson.write(snapshot.clusteringKeys().stream().map(ColumnPath::parts).toList()));
    }
    return properties;
  }
}
