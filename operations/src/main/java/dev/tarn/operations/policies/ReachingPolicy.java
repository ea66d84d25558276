package dev.tarn.operations.policies;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.types.Field;
import dev.tarn.operations.tags.TableColumn;
import dev.tarn.policies.governance.GuardCall;
import dev.tarn.policies.governance.Policy;
import dev.tarn.policies.governance.PolicyBody;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A policy whose WHEN holds for a table.
 *
 * @param source the catalog, schema or table that it is set on
 * @param matched for each alias, the columns that meet its condition, with those that this version
 *     of the table lacks
 * @param droppedTags the keys in its conditions that are no longer governed. With any, it cannot be
 *     judged: it is listed for every table in its scope, whatever WHEN says.
 */
public record ReachingPolicy(
    Policy policy, Entry source, Map<String, List<TableColumn>> matched, List<String> droppedTags) {
  public PolicyBody body() {
    return policy.terms().body();
  }

  /** For a row filter or a column mask. */
  public GuardCall call() {
    return Objects.requireNonNull(body().guard());
  }

  public List<TableColumn> matches(String alias) {
    return matched.getOrDefault(alias, List.of());
  }

  /** Whether each item of MATCH COLUMNS is met, be it by a column that is gone. */
  public boolean findsItsColumns() {
    return matched.values().stream().noneMatch(List::isEmpty);
  }

  /** The table's columns that an alias stands for: none, one or several. */
  public List<Field> columns(String alias) {
    return matches(alias).stream().map(TableColumn::field).filter(Objects::nonNull).toList();
  }
}
