package dev.tarn.sql.joins;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.predicates.Term;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.statistics.TableStatistics;
import dev.tarn.sql.algebra.Scan;
import dev.tarn.sql.algebra.Template;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;

/** Estimates a plan's rows from what ANALYZE counted. Without those counts it gives no estimate. */
public record Cardinality(OperationContext operation) {
  /**
   * The share of rows that a range, or a condition that counts say nothing of, is taken to keep.
   */
  private static final double GUESS = 1.0 / 3;

  public Optional<Double> rows(RelNode node) {
    if (node instanceof Scan scan) {
      return statistics(scan).map(counts -> kept(scan, counts));
    }
    if (node instanceof LogicalJoin join && join.getJoinType().projectsRight()) {
      return rows(join.getLeft())
          .flatMap(left -> rows(join.getRight()).map(right -> joined(join, left, right)));
    }
    // A scan has counted the filter that stands on it.
    return node instanceof LogicalFilter
            || node instanceof LogicalProject
            || (node instanceof Template template
                && template.text().label().equals(Template.JOINED_FIRST))
        ? rows(node.getInput(0))
        : Optional.empty();
  }

  private double joined(LogicalJoin join, double left, double right) {
    JoinRelType type = join.getJoinType();
    double matched = left * right / combinations(join, left, right);
    return Math.max(
        Math.max(1, matched),
        Math.max(type.generatesNullsOnRight() ? left : 0, type.generatesNullsOnLeft() ? right : 0));
  }

  /**
   * Among how many values of its keys a join's rows are matched. An uncounted key is taken for
   * unique.
   */
  double combinations(LogicalJoin join, double leftRows, double rightRows) {
    double combinations = 1;
    double most = 1;
    for (KeyPair pair : KeyPair.of(join)) {
      double distinct = 1;
      for (int side = 0; side < 2; side++) {
        Optional<JoinedColumn> key = JoinedColumn.of(operation, join.getInput(side), pair.on(side));
        double rows =
            key.flatMap(found -> statistics(found.scan()))
                .map(counts -> (double) counts.rows())
                .orElse(side == 0 ? leftRows : rightRows);
        distinct =
            Math.max(
                distinct,
                key.flatMap(found -> column(found.scan(), found.column()))
                    .map(counts -> (double) counts.distinct())
                    .orElse(rows));
        most = Math.max(most, rows);
      }
      combinations *= distinct;
    }
    return Math.min(combinations, most);
  }

  private double kept(Scan scan, TableStatistics counts) {
    double all =
        counts.rows() * (scan.snapshot().sizeInBytes() / Math.max(1.0, (double) counts.bytes()));
    return Math.max(
        1, Math.min((double) scan.rows(), all * share(scan, scan.filter().predicate())));
  }

  private double share(Scan scan, Predicate predicate) {
    if (predicate instanceof Predicate.And and) {
      return and.parts().stream()
          .mapToDouble(part -> share(scan, part))
          .reduce(1, (one, other) -> one * other);
    } else if (predicate instanceof Predicate.Or or) {
      return Math.min(1, or.parts().stream().mapToDouble(part -> share(scan, part)).sum());
    } else if (predicate instanceof Predicate.Not not) {
      return 1 - share(scan, not.negated());
    } else if (predicate instanceof Predicate.IsNull isNull) {
      return column(scan, isNull.term().column())
          .map(counts -> counts.nulls() / Math.max(1.0, (double) counts.rows()))
          .orElse(GUESS);
    } else if (predicate instanceof Predicate.In in) {
      return equalShare(scan, in.term(), in.values().size());
    } else if (predicate instanceof Predicate.Compare compare
        && compare.comparison() == Predicate.Comparison.EQUAL) {
      return equalShare(scan, compare.term(), 1);
    }
    return predicate.equals(Predicate.TRUE) ? 1 : GUESS;
  }

  private double equalShare(Scan scan, Term term, int values) {
    return column(scan, term.column())
        .filter(counts -> term.steps().isEmpty())
        .map(
            counts ->
                Math.min(1, values / Math.max(1.0, (double) counts.distinct()))
                    * (1 - counts.nulls() / Math.max(1.0, (double) counts.rows())))
        .orElse(GUESS);
  }

  private Optional<TableStatistics.Column> column(Scan scan, ColumnPath column) {
    return statistics(scan).flatMap(counts -> counts.column(scan.snapshot().metadata(), column));
  }

  private Optional<TableStatistics> statistics(Scan scan) {
    return TableStatistics.visible(operation, scan.table().handle());
  }
}
