package dev.tarn.policies.governance;

import dev.tarn.model.names.Names;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One item of MATCH COLUMNS.
 *
 * @param alias in lower case
 * @param column the id of a {@link TrackedColumn}, for a rule that is set on one table and names
 *     its columns outright
 */
public record ColumnMatch(String alias, TagCondition condition, @Nullable UUID column) {
  public ColumnMatch {
    alias = Names.fold(alias);
  }

  public ColumnMatch(String alias, TagCondition condition) {
    this(alias, condition, null);
  }

  public static ColumnMatch pinned(String alias, UUID column) {
    return new ColumnMatch(alias, TagCondition.ALWAYS, column);
  }

  /** Whether a column that is tracked under these ids, and has these tags, is meant. */
  public boolean matches(List<UUID> ids, Map<String, String> tags) {
    return column != null ? ids.contains(column) : condition.holdsFor(tags);
  }
}
