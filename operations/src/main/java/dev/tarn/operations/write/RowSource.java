package dev.tarn.operations.write;

import dev.tarn.operations.executor.Query;
import dev.tarn.storage.table.Transaction;
import java.util.List;

/** Plans the rows to write. It is asked again for each attempt to commit. */
@FunctionalInterface
public interface RowSource {
  /**
   * Queries as {@link RowWriter#append} takes them; each may leave out other columns. This may add
   * to the transaction: a new schema, what was read, or application versions.
   */
  List<Query> plan(Transaction transaction);
}
