package dev.tarn.operations.tables;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.operations.keys.AutoClustering;
import dev.tarn.operations.layout.TableLayout;
import dev.tarn.operations.lifecycle.OwnRules;
import dev.tarn.storage.features.Protocol;
import dev.tarn.storage.json.LogJson;
import dev.tarn.storage.table.Snapshot;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What SHOW and DESCRIBE report of a table beyond what its log spells out. */
public final class TableDescription {
  private TableDescription() {}

  /** The same for a table in the catalog, whose life cycle and default clustering lie there. */
  public static Map<String, String> properties(
      MetastoreReader store, @Nullable Entry entry, Snapshot snapshot) {
    Map<String, String> properties = properties(snapshot);
    properties.putAll(OwnRules.properties(store, entry, snapshot.metadata()));
    if (AutoClustering.isOn(store, entry, snapshot)) {
      properties.put(AutoClustering.PROPERTY, "true");
    }
    return properties;
  }

  /** The table's properties, with those that stand for its protocol and clustering keys. */
  public static Map<String, String> properties(Snapshot snapshot) {
    Map<String, String> properties = new TreeMap<>(snapshot.properties());
    Protocol protocol = snapshot.protocol();
    properties.put("delta.minReaderVersion", Integer.toString(protocol.minReaderVersion()));
    properties.put("delta.minWriterVersion", Integer.toString(protocol.minWriterVersion()));
    protocol
        .writerFeatures()
        .forEach(name -> properties.put(PropertyRules.FEATURE_PREFIX + name, "supported"));
    if (!TableLayout.keys(snapshot).isEmpty()) {
      properties.put(
          PropertyRules.CLUSTERING_COLUMNS,
          LogJson.write(TableLayout.keys(snapshot).stream().map(ColumnPath::parts).toList()));
    }
    return properties;
  }
}
