package dev.tarn.operations.tags;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.ViewDefinition;
import dev.tarn.model.names.Names;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.access.SecurableType;
import dev.tarn.operations.access.Securables;
import dev.tarn.operations.catalogs.Browse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.tables.TableLookup;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A catalog, schema, table, view, volume or column that the caller may see.
 *
 * @param schema the columns of the table or view; none unless a column is meant
 */
public record Taggable(Entry entry, @Nullable String column, StructType schema) {
  /** {@code name} has every part of the full name. */
  public static Taggable named(OperationContext context, SecurableType type, List<String> name) {
    UUID id = Securables.named(context, type, name).id();
    return new Taggable(
        context.lakehouse().metastore().get(id).orElseThrow(), null, StructType.of());
  }

  public static Taggable column(OperationContext context, ObjectName relation, String column) {
    Entry entry = Browse.relation(context, relation);
    StructType schema =
        entry.definition() instanceof ViewDefinition view
            ? view.columns()
            : TableLookup.open(context, relation, entry, Privilege.BROWSE)
                .table()
                .latest()
                .schema();
    String name =
        TrackedColumns.named(context.lakehouse().metastore(), entry, schema, column).name();
    return new Taggable(entry, name, schema);
  }

  /** Its own tags, by key. */
  public Map<String, String> tags(MetastoreReader store) {
    return column == null
        ? Tags.on(store, entry)
        : TrackedColumns.named(store, entry, schema, column).tags();
  }

  public String described(OperationContext context) {
    String object = Securable.of(context, entry).described();
    return column == null ? object : "the column " + Names.quote(column) + " of " + object;
  }
}
