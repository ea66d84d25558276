package dev.tarn.operations.tags;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.model.names.Names;
import dev.tarn.operations.context.OperationContext;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A change of tags, governed tags or policies that the caller is allowed to make. Every such change
 * passes through {@link #run}, and can be tried out without it.
 *
 * @param scope the catalog, schema or table whose tables it may affect; null for all tables
 * @param edit checks the change against the store and makes it, and does nothing else
 */
public record GovernanceChange(@Nullable Entry scope, Consumer<MetastoreWriter> edit) {
  public void run(OperationContext context) {
    context
        .lakehouse()
        .metastore()
        .transact(
            store -> {
              if (scope != null
                  && store.get(scope.id()).filter(now -> !now.isDropped()).isEmpty()) {
                throw TagError.OBJECT_NOT_FOUND.with(
                    Names.quote(scope.name()) + " has just been dropped.");
              }
              edit.accept(store);
              return this;
            });
  }
}
