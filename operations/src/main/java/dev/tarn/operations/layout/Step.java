package dev.tarn.operations.layout;

import dev.tarn.policies.layout.LayoutFile;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.table.Transaction;
import java.util.List;

/**
 * A part of a rewrite that can be committed by itself.
 *
 * @param inputs the files to replace
 */
record Step(List<LayoutFile> inputs, Writer writer) {
  /** Copies rows to new files. */
  interface Writer {
    /**
     * Writes the live rows of the files.
     *
     * @param files the inputs as they are in the transaction's snapshot, without those that have
     *     left it
     */
    List<DataFile> write(Transaction transaction, List<DataFile> files);
  }
}
