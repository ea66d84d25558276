package dev.tarn.operations.archive;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.Statistics;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.lifecycle.AgedRowsSql;
import dev.tarn.policies.lifecycle.AgedRows;
import dev.tarn.policies.lifecycle.Lifecycle;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The rows that belong in the archive.
 *
 * @param recalled those of them that UNARCHIVE has brought back for now
 */
record ColdRows(AgedRows aged, AgedRows recalled) {
  static ColdRows of(Lifecycle lifecycle, Instant now, Optional<Recall> recall) {
    return new ColdRows(
        lifecycle.archived(now),
        recall.map(Recall::at).map(lifecycle::archived).orElse(Lifecycle.NONE.archived(now)));
  }

  boolean mayBeIn(Statistics file) {
    return aged.predicate().mayMatch(file) && !recalled.predicate().mustMatch(file);
  }

  boolean fill(Statistics file) {
    return aged.predicate().mustMatch(file) && !recalled.predicate().mayMatch(file);
  }

  /** The executor's condition, which is never NULL. */
  String sql(StructType schema) {
    return "(%s AND NOT %s)".formatted(holds(aged, schema), holds(recalled, schema));
  }

  List<ColumnPath> columns() {
    return Stream.concat(Stream.of(aged.strictest()), aged.rules().stream())
        .map(rule -> rule.column().path())
        .distinct()
        .toList();
  }

  private static String holds(AgedRows rows, StructType schema) {
    return rows.isNone() ? "false" : "coalesce(" + AgedRowsSql.condition(rows, schema) + ", false)";
  }
}
