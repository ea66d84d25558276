package dev.tarn.sql.joins;

import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.storage.actions.DataFile;
import java.util.List;

/**
 * The part of one file that lies in a box of a join.
 *
 * @param ranges the whole file's, on each key of the join
 * @param sortKey the key by which the file's rows are ordered, or -1
 * @param inside about what share of the file's rows is in the box
 * @param sliced about what share of them is in the box's range on the sort key
 */
record Extent(
    int side, DataFile file, List<ColumnRange> ranges, int sortKey, double inside, double sliced) {
  /** Reading a footer costs about as much as decoding this many rows. */
  private static final double ROWS_PER_OPENING = 5_000;

  /** A slice of a sorted file is read in whole row groups, each about this share of the file. */
  private static final double ROW_GROUP = 1.0 / 8;

  double rows() {
    return fileRows() * inside;
  }

  /** In rows decoded. */
  double readCost() {
    return fileRows() * Math.min(1, sliced + ROW_GROUP) + ROWS_PER_OPENING;
  }

  /** The share of this part that lies on one side of a cut. */
  Extent part(int key, double share) {
    return new Extent(
        side, file, ranges, sortKey, inside * share, key == sortKey ? sliced * share : sliced);
  }

  private double fileRows() {
    return (double) file.liveRows().orElse(file.size());
  }
}
