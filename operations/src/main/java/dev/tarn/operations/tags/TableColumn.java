package dev.tarn.operations.tags;

import dev.tarn.model.types.Field;
import dev.tarn.policies.governance.TrackedColumn;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A column as tags and policies see it in one version of its table.
 *
 * @param field null if this version lacks the column
 * @param tracked its records: none if it has never had a tag or a rule, and two if a replaced or
 *     restored table has brought two columns of one name together
 */
public record TableColumn(
    String name, @Nullable Field field, List<TrackedColumn> tracked, Map<String, String> tags) {
  /** Whether it is absent without anyone having dropped it, so that its values may be elsewhere. */
  public boolean isLost() {
    return field == null && tracked.stream().anyMatch(column -> !column.dropped());
  }

  public List<UUID> ids() {
    return tracked.stream().map(TrackedColumn::id).toList();
  }
}
