package dev.tarn.sql.pruning;

import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.predicates.Term;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.sql.algebra.Scan;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.table.Snapshot;
import java.util.List;

/** Drops the files whose indexes rule out a predicate. */
public record IndexSkipping(OperationContext operation) {
  /** Whether an index can look up values of this term. */
  public boolean covers(Snapshot snapshot, Term term) {
    return false;
  }

  public Scan apply(Scan scan, Predicate predicate) {
    return scan;
  }

  public List<DataFile> apply(Snapshot snapshot, List<DataFile> files, Predicate predicate) {
    return files;
  }
}
