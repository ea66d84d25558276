package dev.tarn.policies.lifecycle;

import dev.tarn.model.names.Names;
import org.jspecify.annotations.Nullable;

/**
 * Where a rule comes from.
 *
 * @param id stays the same through renames
 * @param policy null, like the place, for a table's own rule
 * @param place what the policy is on, such as {@code CATALOG main}
 */
public record Source(String id, @Nullable String policy, @Nullable String place) {
  public static final Source TABLE = new Source("table", null, null);

  public boolean isPolicy() {
    return policy != null;
  }

  /** Such as {@code CATALOG main}. */
  public String origin() {
    return place == null ? "TABLE" : place;
  }

  @Override
  public String toString() {
    return policy == null
        ? "the table's own rule"
        : "policy " + Names.quoteIfNeeded(policy) + " on " + place;
  }
}
