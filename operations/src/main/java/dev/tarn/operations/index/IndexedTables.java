package dev.tarn.operations.index;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.Browse;
import dev.tarn.operations.catalogs.Page;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.tables.TableLookup;
import dev.tarn.storage.index.TableIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds a schema's tables by their indexes. */
public final class IndexedTables {
  private IndexedTables() {}

  /**
   * Passes over tables that the caller cannot read.
   *
   * @param wanted judges the names of a table's indexes, given as a set that ignores case
   */
  public static List<TableHandle> in(
      OperationContext context,
      SchemaName schema,
      java.util.function.Predicate<Set<String>> wanted) {
    List<TableHandle> tables = new ArrayList<>();
    for (Entry entry : Browse.relations(context, schema, Page.ALL)) {
      context.cancellation().check();
      ObjectName name = schema.child(entry.name());
      TableLookup.metadataIfReadable(context, name, entry)
          .filter(metadata -> wanted.test(TableIndex.declared(metadata).keySet()))
          .ifPresent(
              metadata -> tables.add(TableLookup.open(context, name, entry, Privilege.BROWSE)));
    }
    return tables;
  }
}
