package dev.tarn.sql.pruning;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.model.types.ValueOrder;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.context.PlannedScan;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.sql.algebra.AggregateOperator;
import dev.tarn.sql.algebra.KnownRows;
import dev.tarn.sql.algebra.Plans;
import dev.tarn.sql.algebra.Scan;
import dev.tarn.sql.algebra.TableRows;
import dev.tarn.sql.algebra.Template;
import dev.tarn.sql.functions.Expr;
import dev.tarn.storage.statistics.FileStatistics;
import dev.tarn.storage.table.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.jspecify.annotations.Nullable;

/**
 * Answers count, min and max from statistics for the files where they are exact, and scans only the
 * others.
 */
public record MetadataAggregates(OperationContext operation) {
  /** Past this, writing the groups out costs more than the scan saves. */
  private static final int MAX_GROUPS = 20_000;

  private enum Kind {
    COUNT,
    MIN,
    MAX
  }

  /** {@code column} is null for count(*). */
  private record Measure(Kind kind, @Nullable ColumnPath column) {
    /**
     * The file's share of the answer: a list of no value for NULL, and empty if it is not exact.
     */
    Optional<List<Object>> of(FileStatistics statistics, long rows) {
      if (column == null) {
        return Optional.of(List.of(rows));
      }
      if (kind == Kind.COUNT) {
        OptionalLong nulls = statistics.exactNullCount(column);
        return nulls.isPresent()
            ? Optional.of(List.of(rows - nulls.getAsLong()))
            : Optional.empty();
      }
      if (!statistics.range(column).mayHaveValues()) {
        return Optional.of(List.of());
      }
      return (kind == Kind.MIN ? statistics.exactMin(column) : statistics.exactMax(column))
          .map(List::of);
    }

    Object combine(Object first, Object second) {
      if (kind == Kind.COUNT) {
        return (Long) first + (Long) second;
      }
      return (ValueOrder.compare(first, second) < 0) == (kind == Kind.MIN) ? first : second;
    }
  }

  public RelNode apply(RelNode node) {
    if (!(node instanceof LogicalAggregate aggregate)
        || aggregate.getGroupSets().size() > 1
        || node.getRowType().getFieldCount() == 0) {
      return node;
    }
    return TableRows.of(aggregate.getInput())
        .flatMap(rows -> rewrite(aggregate, rows))
        .orElse(node);
  }

  private Optional<RelNode> rewrite(LogicalAggregate aggregate, TableRows rows) {
    Snapshot snapshot = rows.scan().snapshot();
    PredicateTranslator translator = new PredicateTranslator(operation, snapshot.schema());
    List<ColumnPath> keys = new ArrayList<>();
    List<Measure> measures = new ArrayList<>();
    List<Field> fields = new ArrayList<>();
    for (int key : aggregate.getGroupSet()) {
      TypedColumnPath column = translator.column(rows.fields().get(key));
      if (column == null) {
        return Optional.empty();
      }
      keys.add(column.path());
      fields.add(new Field("key", column.type()));
    }
    for (AggregateCall call : aggregate.getAggCallList()) {
      Measure measure = measure(call, rows, translator);
      if (measure == null) {
        return Optional.empty();
      }
      measures.add(measure);
      fields.add(
          new Field("measure", ((AggregateOperator) call.getAggregation()).signature().type()));
    }
    Predicate filter = translator.translate(rows.conditions());
    Map<List<@Nullable Object>, @Nullable Object[]> groups = new LinkedHashMap<>();
    Scan unanswered =
        rows.scan()
            .keeping(
                "a metadata-only aggregate, which answers for them from statistics",
                file -> {
                  FileStatistics statistics = snapshot.statistics(file);
                  return groups.size() >= MAX_GROUPS
                      || !filter.mustMatch(statistics)
                      || !add(statistics, keys, measures, groups);
                });
    PlannedScan.Filter own = rows.scan().filter();
    // With groups, what statistics answer depends on more than the filter.
    Scan rest =
        keys.isEmpty()
            ? unanswered.withFilter(
                new PlannedScan.Filter(own.predicate(), true, own.otherwiseSkippedBytes()))
            : unanswered;
    if (groups.isEmpty()) {
      return Optional.of(
          Plans.withInput(aggregate, 0, rows.over(rows.scan().withFilter(rest.filter()))));
    }
    List<List<@Nullable Object>> known = new ArrayList<>();
    groups.forEach(
        (key, values) -> known.add(Stream.concat(key.stream(), Arrays.stream(values)).toList()));
    KnownRows answered = new KnownRows(new StructType(fields), known);
    Template.Text text =
        new Template.Text(
            "Metadata-only aggregate",
            true,
            rest.files().isEmpty()
                ? answered
                : sql -> combined(answered.apply(sql), sql.get(0), keys.size(), measures));
    return Optional.of(
        new Template(
            aggregate.getCluster(),
            aggregate.getRowType(),
            text,
            List.of(Plans.withInput(aggregate, 0, rows.over(rest)))));
  }

  private static @Nullable Measure measure(
      AggregateCall call, TableRows rows, PredicateTranslator translator) {
    if (!(call.getAggregation() instanceof AggregateOperator operator)
        || operator.options().distinct()
        || operator.options().filtered()) {
      return null;
    }
    List<Expr> arguments = operator.signature().arguments();
    String function = operator.signature().function();
    if (function.equals("count")
        && arguments.stream()
            .map(Expr::constant)
            .allMatch(constant -> constant != null && constant.value() != null)) {
      return new Measure(Kind.COUNT, null);
    }
    TypedColumnPath column =
        arguments.size() == 1 && call.getArgList().size() == 1
            ? translator.column(rows.fields().get(call.getArgList().get(0)))
            : null;
    return column != null && Set.of("count", "min", "max").contains(function)
        ? new Measure(Kind.valueOf(function.toUpperCase(Locale.ROOT)), column.path())
        : null;
  }

  /** Adds a file to its group, if it has only one and all its measures are exact. */
  private static boolean add(
      FileStatistics statistics,
      List<ColumnPath> keys,
      List<Measure> measures,
      Map<List<@Nullable Object>, @Nullable Object[]> groups) {
    long rows = statistics.exactRows().orElse(0);
    List<@Nullable Object> group = new ArrayList<>();
    for (ColumnPath key : keys) {
      ColumnRange range = statistics.range(key);
      Object min = range.min();
      // Arrays and signed zeros are not equal in Java when they are in SQL.
      boolean single =
          !range.mayHaveNulls()
              && min != null
              && min.equals(range.max())
              && !(min instanceof Float || min instanceof Double || min instanceof byte[]);
      if (!single && range.mayHaveValues()) {
        return false;
      }
      group.add(single ? min : null);
    }
    List<Optional<List<Object>>> shares =
        measures.stream().map(measure -> measure.of(statistics, rows)).toList();
    if (rows == 0 || shares.contains(Optional.empty())) {
      return false;
    }
    @Nullable Object[] totals =
        groups.computeIfAbsent(group, absent -> new Object[measures.size()]);
    for (int i = 0; i < totals.length; i++) {
      for (Object share : shares.get(i).orElseThrow()) {
        Object total = totals[i];
        totals[i] = total == null ? share : measures.get(i).combine(total, share);
      }
    }
    return true;
  }

  private static String combined(
      String answered, String scanned, int keys, List<Measure> measures) {
    StringJoiner columns = new StringJoiner(", ");
    for (int i = 0; i < keys + measures.size(); i++) {
      String column = ExecutorSql.column(i);
      Kind kind = i < keys ? null : measures.get(i - keys).kind();
      String value =
          kind == null
              ? column
              : kind == Kind.COUNT
                  ? ExecutorSql.cast("sum(" + column + ")", Primitive.LONG)
                  : kind + "(" + column + ")";
      columns.add(value + " AS " + column);
    }
    return "SELECT "
        + columns
        + " FROM (("
        + answered
        + ") UNION ALL ("
        + scanned
        + ")) GROUP BY ALL";
  }
}
