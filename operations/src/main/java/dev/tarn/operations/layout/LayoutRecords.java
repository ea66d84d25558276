package dev.tarn.operations.layout;

import dev.tarn.storage.table.DeltaTable;

/** What a table's layout keeps outside the log. */
public final class LayoutRecords {
  private LayoutRecords() {}

  /**
   * The tree's cuts are values of rows. The next write recovers a tree from the files that remain.
   */
  public static void forget(DeltaTable table) {
    table.deleter().delete(TreeFile.in(table.location()));
  }
}
