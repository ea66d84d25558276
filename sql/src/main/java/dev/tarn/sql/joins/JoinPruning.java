package dev.tarn.sql.joins;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.predicates.Term;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.model.types.ValueOrder;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Query;
import dev.tarn.sql.algebra.AggregateOperator;
import dev.tarn.sql.algebra.Algebra;
import dev.tarn.sql.algebra.Barrier;
import dev.tarn.sql.algebra.ExpressionText;
import dev.tarn.sql.algebra.Plans;
import dev.tarn.sql.algebra.Scan;
import dev.tarn.sql.algebra.Signature;
import dev.tarn.sql.algebra.SubqueryOperator;
import dev.tarn.sql.algebra.Template;
import dev.tarn.sql.pruning.IndexSkipping;
import dev.tarn.sql.pruning.PredicateTranslator;
import dev.tarn.sql.writing.PlanWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Prunes the large side of a join, or of an IN or a comparison with a subquery, by the small side's
 * keys.
 */
public final class JoinPruning {
  /** More keys than this prune by their range instead. */
  private static final int MAX_KEYS = 10_000;

  /** The small side is read twice, so it must be this many times smaller. */
  private static final int SIZE_RATIO = 4;

  /** Past {@link #FEW_ROWS}, finding its distinct keys costs as much as joining many more rows. */
  private static final int ROW_RATIO = 50;

  private static final long FEW_ROWS = 100_000;

  private final OperationContext operation;

  public JoinPruning(OperationContext operation) {
    this.operation = operation;
  }

  public RelNode apply(RelNode node) {
    RelNode result = node;
    if (node instanceof LogicalFilter filter) {
      for (RexNode condition : RelOptUtil.conjunctions(filter.getCondition())) {
        result = Plans.withInput(result, 0, bySubquery(result.getInput(0), condition));
      }
    } else if (node instanceof LogicalJoin join) {
      JoinRelType type = join.getJoinType();
      for (KeyPair pair : KeyPair.of(join)) {
        for (int side = 0; side < 2; side++) {
          boolean keepsUnmatched =
              side == 0
                  ? type.generatesNullsOnRight() || type == JoinRelType.ANTI
                  : type.generatesNullsOnLeft();
          if (!keepsUnmatched) {
            KeyOrigin large = new KeyOrigin(result.getInput(side), pair.on(side));
            result =
                Plans.withInput(
                    result,
                    side,
                    prune(
                        large,
                        SqlKind.EQUALS,
                        new KeyOrigin(result.getInput(1 - side), pair.on(1 - side))));
          }
        }
      }
    }
    return result;
  }

  private RelNode bySubquery(RelNode rows, RexNode condition) {
    if (!(condition instanceof RexCall call)) {
      return rows;
    }
    if (call.getOperator() instanceof SubqueryOperator in
        && in.use() == SubqueryOperator.Use.IN
        && in.variables().isEmpty()) {
      return prune(new KeyOrigin(rows, call.getOperands().get(0)), SqlKind.EQUALS, firstField(in));
    }
    for (int side = 0; side < 2 && PredicateTranslator.comparison(call.getKind()) != null; side++) {
      if (call.getOperands().get(1 - side) instanceof RexCall other
          && other.getOperator() instanceof SubqueryOperator scalar
          && scalar.use() == SubqueryOperator.Use.SCALAR) {
        return prune(
            new KeyOrigin(rows, call.getOperands().get(side)),
            side == 0 ? call.getKind() : call.getKind().reverse(),
            firstField(scalar));
      }
    }
    return rows;
  }

  private static KeyOrigin firstField(SubqueryOperator subquery) {
    return new KeyOrigin(subquery.plan(), RexInputRef.of(0, subquery.plan().getRowType()));
  }

  private RelNode prune(KeyOrigin large, SqlKind comparison, KeyOrigin other) {
    return large.withScans(
        (scan, key) -> {
          PredicateTranslator translator =
              new PredicateTranslator(operation, scan.snapshot().schema());
          Term term = translator.term(key);
          DataType type = translator.typeOf(key);
          if (term == null || type == null || type.isNested() || scan.files().size() < 2) {
            return scan;
          }
          String name = ExpressionText.of(key, scan.columns().names());
          Scan pruned = comparison == SqlKind.EQUALS ? byFilters(scan, term, other, name) : scan;
          boolean promising =
              pruned.files().size() > 1
                  && (isSpread(pruned, term)
                      || new IndexSkipping(operation).covers(scan.snapshot(), term));
          KeyOrigin small = promising ? smallEnough(other, pruned) : null;
          Predicate keys =
              small == null
                  ? Predicate.UNKNOWN
                  : keys(
                      small,
                      type,
                      term,
                      Objects.requireNonNull(PredicateTranslator.comparison(comparison)));
          return keys.equals(Predicate.UNKNOWN)
              ? pruned
              : new IndexSkipping(operation)
                  .apply(pruned.pruned("join pruning on " + name, keys), keys);
        });
  }

  /** Carries over what the other side's filters and statistics say of its key, reading nothing. */
  private Scan byFilters(Scan scan, Term term, KeyOrigin other, String name) {
    KeyOrigin origin = other.deepest();
    Term source =
        origin.rows() instanceof Scan found
            ? new PredicateTranslator(operation, found.snapshot().schema()).term(origin.key())
            : null;
    if (source == null || !source.steps().isEmpty()) {
      return scan;
    }
    Scan table = (Scan) origin.rows();
    List<Predicate> carried =
        new ArrayList<>(
            table.skips().stream().map(skip -> carry(skip.predicate(), source, term)).toList());
    List<ColumnRange> ranges =
        ranges(table, source).stream().filter(ColumnRange::mayHaveValues).toList();
    if (ranges.stream().allMatch(range -> range.min() != null && range.max() != null)) {
      carried.add(
          ranges.isEmpty()
              ? Predicate.FALSE
              : between(
                  term,
                  lowest(ranges, ColumnRange::min).orElseThrow(),
                  highest(ranges, ColumnRange::max).orElseThrow()));
    }
    Scan pruned =
        scan.pruned(
            "join pruning on " + name + ", by the other side's filters and statistics",
            Predicate.and(carried));
    return pruned.files().size() == scan.files().size() ? scan : pruned;
  }

  private static Predicate carry(Predicate predicate, Term from, Term to) {
    if (predicate instanceof Predicate.And and) {
      return Predicate.and(and.parts().stream().map(part -> carry(part, from, to)).toList());
    } else if (predicate instanceof Predicate.Or or) {
      return Predicate.or(or.parts().stream().map(part -> carry(part, from, to)).toList());
    } else if (predicate instanceof Predicate.Compare compare && compare.term().equals(from)) {
      return new Predicate.Compare(to, compare.comparison(), compare.value());
    }
    return predicate instanceof Predicate.In in && in.term().equals(from)
        ? new Predicate.In(to, in.values())
        : Predicate.UNKNOWN;
  }

  /** Whether a value of the key can rule files out at all: some two files do not overlap on it. */
  private static boolean isSpread(Scan scan, Term term) {
    List<ColumnRange> ranges = ranges(scan, term);
    Optional<Object> lowestMax = lowest(ranges, ColumnRange::max);
    Optional<Object> highestMin = highest(ranges, ColumnRange::min);
    return lowestMax.isPresent()
        && highestMin.isPresent()
        && ValueOrder.compare(lowestMax.get(), highestMin.get()) < 0;
  }

  private static List<ColumnRange> ranges(Scan scan, Term term) {
    return scan.files().stream().map(file -> term.range(scan.snapshot().statistics(file))).toList();
  }

  private static Optional<Object> lowest(
      List<ColumnRange> ranges, Function<ColumnRange, @Nullable Object> bound) {
    return ranges.stream().map(bound).filter(Objects::nonNull).min(ValueOrder::compare);
  }

  private static Optional<Object> highest(
      List<ColumnRange> ranges, Function<ColumnRange, @Nullable Object> bound) {
    return ranges.stream().map(bound).filter(Objects::nonNull).max(ValueOrder::compare);
  }

  private static Predicate between(Term term, Object low, Object high) {
    return Predicate.and(
        List.of(
            new Predicate.Compare(term, Predicate.Comparison.GREATER_OR_EQUAL, low),
            new Predicate.Compare(term, Predicate.Comparison.LESS_OR_EQUAL, high)));
  }

  /** Rows that are cheap to read and have at least the origin's keys, or null. */
  private @Nullable KeyOrigin smallEnough(KeyOrigin origin, Scan large) {
    for (KeyOrigin candidate = origin; candidate != null; candidate = candidate.below()) {
      RelNode keys = Algebra.project(candidate.rows(), List.of(candidate.key()));
      // EXPLAIN would tell whether the files left behind a barrier are few, and so what they hold.
      if (Plans.nodes(keys).allMatch(node -> isRepeatable(node) && Barrier.of(node).isEmpty())
          && Plans.scans(keys).mapToLong(Scan::bytes).sum() <= large.bytes() / SIZE_RATIO
          && rowsOf(keys) <= Math.max(FEW_ROWS, large.rows() / ROW_RATIO)
          && Plans.isDeterministic(keys)
          && Plans.standsAlone(keys)) {
        return candidate;
      }
      // Above an outer join, a key such as coalesce(k, 0) has values that its input lacks.
      if (candidate.rows() instanceof LogicalJoin join
          && join.getJoinType().isOuterJoin()
          && !(candidate.key() instanceof RexInputRef)) {
        return null;
      }
    }
    return null;
  }

  /** The rows that pass each table's filter, if ANALYZE has counted its values; otherwise all. */
  private double rowsOf(RelNode plan) {
    return Plans.scans(plan)
        .mapToDouble(scan -> new Cardinality(operation).rows(scan).orElse((double) scan.rows()))
        .sum();
  }

  /** Whether a node is sure to give the same rows twice, and is of a size that is known. */
  private static boolean isRepeatable(RelNode node) {
    if (node instanceof LogicalAggregate aggregate) {
      return aggregate.getAggCallList().stream()
          .allMatch(
              call ->
                  call.getAggregation() instanceof AggregateOperator operator
                      && isOrderFree(operator.signature()));
    }
    if (node instanceof Template template) {
      return !node.getInputs().isEmpty()
          || Template.CONSTANT_ROWS.contains(template.text().label());
    }
    return !(node instanceof LogicalSort sort && (sort.fetch != null || sort.offset != null))
        && !(node instanceof LogicalProject project && project.containsOver());
  }

  private static boolean isOrderFree(Signature aggregate) {
    return Set.of("count", "min", "max").contains(aggregate.function())
        || (aggregate.function().equals("sum") && !aggregate.type().isFloating());
  }

  private Predicate keys(
      KeyOrigin small, DataType type, Term term, Predicate.Comparison comparison) {
    try {
      String rows =
          "("
              + new PlanWriter(operation).write(Algebra.project(small.rows(), List.of(small.key())))
              + ") WHERE c0 IS NOT NULL";
      List<Object> keys =
          fetch("SELECT DISTINCT c0 FROM " + rows + " LIMIT " + (MAX_KEYS + 1), type);
      if (comparison != Predicate.Comparison.EQUAL) {
        return keys.size() == 1
            ? new Predicate.Compare(term, comparison, keys.get(0))
            : Predicate.UNKNOWN;
      }
      if (keys.size() <= MAX_KEYS) {
        return new Predicate.In(term, keys);
      }
      List<Object> ends = fetch("SELECT unnest([min(c0), max(c0)]) AS c0 FROM " + rows, type);
      return between(term, ends.get(0), ends.get(1));
    } catch (TarnException failure) {
      // The whole query may never reach the row that failed here; if it does, it reports it.
      operation.cancellation().check();
      return Predicate.UNKNOWN;
    }
  }

  private List<Object> fetch(String sql, DataType type) {
    return operation
        .execution()
        .fetch(new Query(sql, StructType.of(new Field("key", type))))
        .stream()
        .map(row -> Objects.requireNonNull(row.get(0)))
        .toList();
  }
}
