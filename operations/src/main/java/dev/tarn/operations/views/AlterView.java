package dev.tarn.operations.views;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.metastore.Stamp;
import dev.tarn.model.metastore.ViewDefinition;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.catalogs.EntryEdit;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.tables.ColumnRules;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes a view's query, comment or properties. */
public final class AlterView {
  private AlterView() {}

  public static EntryEdit columnComment(String column, @Nullable String text) {
    return entry -> {
      ViewDefinition view = (ViewDefinition) entry.definition();
      int position = view.columns().indexOf(column);
      if (position < 0) {
        throw ColumnRules.unresolved(List.of(column), column, view.columns());
      }
      List<Field> columns = new ArrayList<>(view.columns().fields());
      columns.set(position, columns.get(position).withMetadata(Field.COMMENT, text));
      return entry.withDefinition(
          new ViewDefinition(
              view.text(), view.madeIn(), new StructType(columns), view.renamesColumns()));
    };
  }

  public static Entry run(OperationContext context, ObjectName name, EntryEdit edit) {
    Access.onObject(context, Privilege.MANAGE, name);
    Stamp now = Entries.now(context);
    return context
        .lakehouse()
        .metastore()
        .transact(
            store -> {
              Entry entry = Entries.object(store, Namespace.RELATION, name);
              ViewDefinition before = Views.definition(name, entry);
              Entry edited = edit.applyTo(entry);
              ViewDefinition after = Views.definition(name, edited);
              if (!after.text().equals(before.text())
                  || !after.madeIn().equals(before.madeIn())
                  || !after.columns().names().equals(before.columns().names())) {
                Access.requireOwner(context, entry);
              }
              return Entries.claim(store, edited.updated(now));
            });
  }
}
