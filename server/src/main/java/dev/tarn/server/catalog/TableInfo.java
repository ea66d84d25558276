package dev.tarn.server.catalog;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.TableDefinition;
import dev.tarn.model.metastore.ViewDefinition;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.locations.LocalPaths;
import dev.tarn.operations.tables.TableDescription;
import dev.tarn.operations.tables.TableLookup;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.table.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A table or view as Unity Catalog describes it. */
public record TableInfo(
    String name,
    String catalogName,
    String schemaName,
    String fullName,
    UUID tableId,
    String tableType,
    @Nullable String dataSourceFormat,
    @Nullable String storageLocation,
    @Nullable String viewDefinition,
    @JsonUnwrapped Content content,
    @JsonUnwrapped Ownership ownership) {

  /** What a table's log owns. */
  public record Content(
      List<ColumnInfo> columns, @Nullable String comment, Map<String, String> properties) {
    static final Content UNKNOWN = new Content(List.of(), null, Map.of());

    /** By identity, and so for as long as a version with this metadata is in memory. */
    private static final LoadingCache<TableMetadata, List<ColumnInfo>> COLUMNS =
        Caffeine.newBuilder()
            .weakKeys()
            .build(table -> List.copyOf(ColumnInfo.of(table.schema(), table.partitionColumns())));

    static Content of(OperationContext context, ObjectName name, Entry entry) {
      if (entry.definition() instanceof ViewDefinition view) {
        return new Content(
            ColumnInfo.of(view.columns(), List.of()), entry.comment(), entry.properties());
      }
      Snapshot snapshot = TableLookup.open(context, name, entry, Privilege.BROWSE).table().latest();
      return new Content(
          COLUMNS.get(snapshot.metadata()),
          snapshot.metadata().description(),
          TableDescription.properties(context.lakehouse().metastore(), entry, snapshot));
    }
  }

  static String type(Entry entry) {
    if (entry.definition() instanceof TableDefinition table) {
      return table.managed() ? "MANAGED" : "EXTERNAL";
    }
    return "VIEW";
  }

  static TableInfo of(OperationContext context, ObjectName name, Entry entry, Content content) {
    TableDefinition table = entry.definition() instanceof TableDefinition it ? it : null;
    return new TableInfo(
        name.name(),
        name.parent().catalog(),
        name.parent().schema(),
        name.toString(),
        entry.id(),
        type(entry),
        table == null ? null : "DELTA",
        table == null ? null : LocalPaths.url(table.location(context.lakehouse().dataDirectory())),
        entry.definition() instanceof ViewDefinition view ? view.text() : null,
        content,
        Ownership.of(entry));
  }
}
