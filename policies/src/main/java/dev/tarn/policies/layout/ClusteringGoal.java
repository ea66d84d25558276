package dev.tarn.policies.layout;

import dev.tarn.model.names.ColumnPath;
import java.util.List;

/**
 * The layout that a table, or one partition of it, should have.
 *
 * @param keysId changes whenever the keys do; see {@link Placement#keys}
 * @param target the size of a file, in bytes
 */
public record ClusteringGoal(
    List<ColumnPath> keys, String keysId, CutPreferences preferences, long target) {
  /** Whether the file has its place in a generation of these keys. */
  public boolean places(LayoutFile file) {
    Placement placement = file.placement();
    return placement != null
        && placement.keys().equals(keysId)
        && placement.sizedFor() != Placement.ROUGH;
  }

  /** Whether the file should be rewritten even if no query reads it. */
  public boolean needsRepair(LayoutFile file) {
    Placement placement = file.placement();
    return file.isSmall(target)
        || file.hasManyDeletedRows()
        || (placement != null
            && placement.keys().equals(keysId)
            && placement.sizedFor() <= Placement.UNSIZED);
  }

  /** How to cut the rows of {@code part}, given the files of the table that it belongs to. */
  public CutPreferences preferencesFor(Rewrite part, List<LayoutFile> table) {
    boolean detect =
        preferences.detectSeparated()
            && !SeparatedGenerations.hasPrecedentAgainst(part, table, this);
    return preferences
        .scaledBy(KeyRanges.shares(part.files(), table, keys))
        .withSeparated(preferences.separated(), detect);
  }
}
