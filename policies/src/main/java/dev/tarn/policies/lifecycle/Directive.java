package dev.tarn.policies.lifecycle;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A rule that reaches a table, before it is known to make sense there.
 *
 * @param columns those that the rule's condition matched
 * @param fault why the rule cannot be trusted, whatever the table's columns are
 */
public record Directive(
    Source source, Effect effect, Age age, List<TimeColumn> columns, @Nullable String fault) {}
