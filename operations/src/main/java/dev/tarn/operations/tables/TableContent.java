package dev.tarn.operations.tables;

import dev.tarn.storage.table.CommitDescription;
import dev.tarn.storage.table.Transaction;

/** Puts a new table's first files into the transaction that creates it. */
@FunctionalInterface
public interface TableContent {
  /** Gives the commit's description, with whatever it has to add to the one proposed. */
  CommitDescription fill(Transaction transaction, CommitDescription proposed);
}
