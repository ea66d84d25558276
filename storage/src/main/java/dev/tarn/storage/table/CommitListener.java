package dev.tarn.storage.table;

import org.jspecify.annotations.Nullable;

/** Hears of each commit that this process makes, on the thread that made it. */
public interface CommitListener {
  /**
   * @param before null for a table's first version
   */
  void committed(@Nullable Snapshot before, Snapshot after, CommitDescription description);
}
