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
