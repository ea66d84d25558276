package dev.tarn.operations.keys;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.metastore.TableDefinition;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.layout.FillStatistics;
import dev.tarn.operations.layout.TableLayout;
import dev.tarn.operations.maintenance.PredictiveSetting;
import dev.tarn.operations.records.AttachmentKind;
import dev.tarn.operations.tables.AlterTable;
import dev.tarn.operations.tables.ClusterTable;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.tables.TableSpec;
import dev.tarn.operations.tables.TableTarget;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.table.CommitDescription;
import dev.tarn.storage.table.Snapshot;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Whether Tarn chooses a table's keys. A table that asked for it says so in its log. One that only
 * had no layout clause is marked in the metastore, and its log stays that of a plain table.
 */
public final class AutoClustering {
  public static final String PROPERTY = "clusterByAuto";

  private static final AttachmentKind<Mark> BY_DEFAULT =
      new AttachmentKind<>("default_clustering", 1, Mark.class).unaudited().dispensable();

  private AutoClustering() {}

  record Mark() {}

  public static boolean isOn(Lakehouse lakehouse, TableHandle table) {
    return isOn(lakehouse.metastore(), table.entry(), table.table().latest());
  }

  public static boolean isOn(MetastoreReader store, @Nullable Entry entry, Snapshot snapshot) {
    return entry != null
        && entry.definition() instanceof TableDefinition table
        && table.managed()
        && snapshot.metadata().partitionColumns().isEmpty()
        && (wasAsked(snapshot.metadata())
            || (snapshot.clusteringKeys().isEmpty()
                && !snapshot.properties().containsKey(PROPERTY)
                && BY_DEFAULT.get(store, entry.id(), "").isPresent()));
  }

  public static boolean wasAsked(TableMetadata metadata) {
    return metadata.isEnabled(PROPERTY);
  }

  /** For a managed table that is being created. */
  public static void applyDefault(MetastoreWriter store, UUID table, TableSpec spec) {
    if (spec.clusteringKeys().isEmpty()
        && spec.metadata().partitionColumns().isEmpty()
        && !spec.metadata().properties().containsKey(PROPERTY)) {
      BY_DEFAULT.put(store, table, "", new Mark());
    }
  }

  /** For a table whose layout a person has named. */
  public static void endDefault(OperationContext context, TableHandle table) {
    Metastore metastore = context.lakehouse().metastore();
    if (table.entry() != null && BY_DEFAULT.get(metastore, table.id(), "").isPresent()) {
      metastore.transact(store -> BY_DEFAULT.remove(store, table.id(), ""));
    }
  }

  /** The definition without all that belongs to keys that Tarn chose. */
  public static TableMetadata without(TableMetadata metadata) {
    return metadata
        .withProperty(PROPERTY, null)
        .withProperty(TableLayout.CHOSEN_KEYS, null)
        .withProperty(TableLayout.CUTS, null);
  }

  /** ALTER TABLE … CLUSTER BY AUTO. The present keys stay until better ones pay. */
  public static void turnOn(OperationContext context, TableHandle table) {
    table.require(context, Privilege.MANAGE);
    requirePossible(context, table);
    String keys =
        Objects.toString(TableLayout.listed(TableLayout.keys(table.table().latest())), "");
    AlterTable.commit(
        context,
        table,
        "CLUSTER BY",
        Map.of("oldClusteringColumns", keys, "newClusteringColumns", keys, PROPERTY, true),
        transaction -> {
          ClusterTable.requireUnpartitioned(table, transaction.metadata());
          transaction.updateMetadata(
              transaction
                  .metadata()
                  .withProperty(PROPERTY, "true")
                  .withProperty(TableLayout.CHOSEN_KEYS, null));
          transaction.clusterBy(TableLayout.keys(transaction.snapshot()));
        });
    endDefault(context, table);
    FillStatistics.forKeys(context, table);
  }

  public static void requirePossible(OperationContext context, TableHandle table) {
    requirePossible(context, table.displayName(), table.isManaged() ? table.entry() : null);
  }

  /** Before a table is created or replaced. */
  public static void requirePossible(OperationContext context, TableTarget target) {
    ObjectName name = target.name();
    if (name == null || target.location() != null) {
      throw notManaged("This table");
    }
    Optional<Entry> existing =
        Entries.find(context.lakehouse().metastore(), Namespace.RELATION, name);
    if (existing.isPresent() && existing.get().definition() instanceof TableDefinition table) {
      requirePossible(context, name.toString(), table.managed() ? existing.get() : null);
    } else {
      requirePossible(
          context, name.toString(), Entries.schema(context.lakehouse().metastore(), name.parent()));
    }
  }

  private static void requirePossible(
      OperationContext context, String name, @Nullable Entry settingOf) {
    if (settingOf == null) {
      throw notManaged(name);
    }
    PredictiveSetting setting = PredictiveSetting.of(context.lakehouse().metastore(), settingOf);
    if (!setting.enabled()) {
      throw KeyError.CLUSTER_BY_AUTO_REQUIRES_PREDICTIVE_OPTIMIZATION.with(
          "CLUSTER BY AUTO needs predictive optimization, which for %s is set to %s."
              .formatted(name, setting.text()));
    }
  }

  private static TarnException notManaged(String name) {
    return KeyError.CLUSTER_BY_AUTO_UNSUPPORTED_TABLE_TYPE_ERROR.with(
        name
            + " is external, and CLUSTER BY AUTO needs a managed table. SHOW CLUSTERING RECOMMENDATIONS names keys for any table.");
  }

  /** ZORDER BY names a layout, so a table that was automatic only by default is so no longer. */
  public static void yieldToZorder(OperationContext context, TableHandle table) {
    endDefault(context, table);
    if (table.table().latest().properties().containsKey(TableLayout.CHOSEN_KEYS)) {
      table
          .table()
          .alter(
              transaction -> {
                transaction.updateMetadata(without(transaction.metadata()));
                return transaction.commit(
                    CommitDescription.of("CLUSTER BY", context.user())
                        .withParameter("newClusteringColumns", ""));
              });
    }
  }
}
