package dev.tarn.operations.tables;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.TableDefinition;
import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.catalogs.Browse;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.lifecycle.LegalHolds;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Lists the tables that UNDROP can still bring back. */
public final class DroppedTables {
  static final Duration RETENTION = Duration.ofDays(7);

  /** The name, which no user can give, of a table whose creation has not finished. */
  public static final String UNFINISHED = "";

  private DroppedTables() {}

  /** The latest drop first. A schema that was dropped and made again still shows its old tables. */
  public static List<Entry> in(OperationContext context, SchemaName schema) {
    Browse.schema(context, schema);
    Metastore metastore = context.lakehouse().metastore();
    return all(context, metastore).stream()
        .filter(entry -> Entries.nameOf(metastore, entry).parent().equals(schema))
        .filter(Access.visible(context))
        .toList();
  }

  public static Instant droppedAt(Entry entry) {
    return Objects.requireNonNull(entry.audit().dropped()).at();
  }

  static List<Entry> all(OperationContext context, MetastoreReader store) {
    return store.dropped().stream()
        .filter(entry -> entry.definition() instanceof TableDefinition)
        .filter(entry -> !entry.name().equals(UNFINISHED) && !hasExpired(context, entry))
        .sorted(
            Comparator.comparing(DroppedTables::droppedAt)
                .thenComparing(entry -> entry.audit().created().at())
                .reversed())
        .toList();
  }

  static boolean hasExpired(OperationContext context, Entry dropped) {
    return droppedAt(dropped).plus(RETENTION).isBefore(context.lakehouse().clock().instant())
        && !LegalHolds.isHeld(context.lakehouse().metastore(), dropped);
  }
}
