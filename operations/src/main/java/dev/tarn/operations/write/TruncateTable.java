package dev.tarn.operations.write;

import dev.tarn.model.predicates.Predicate;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.guards.Guards;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.table.CommitDescription;
import java.util.List;

/** TRUNCATE TABLE: removes every file and reads none. */
public final class TruncateTable {
  private TruncateTable() {}

  public static void run(OperationContext context, TableHandle table) {
    Guards.requireUnfiltered(context, table, "TRUNCATE");
    TableWrite.run(
        context,
        table,
        transaction -> {
          RowChange.requireRemovable(transaction);
          List<DataFile> files = transaction.snapshot().files();
          transaction.read(Predicate.TRUE);
          transaction.remove(files);
          TableWrite.commit(
              context,
              transaction,
              CommitDescription.of("TRUNCATE", context.user())
                  .withMetric("numRemovedFiles", files.size()));
          return files.size();
        });
  }
}
