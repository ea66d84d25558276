package dev.tarn.sql.pruning;

import dev.tarn.model.predicates.Predicate;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.context.PlannedScan;
import dev.tarn.sql.algebra.ExpressionText;
import dev.tarn.sql.algebra.Plans;
import dev.tarn.sql.algebra.Scan;
import dev.tarn.storage.table.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexNode;

/** Drops from a scan the files whose statistics rule out its filter. The filter itself stays. */
public record FileSkipping(
    OperationContext operation, Function<Snapshot, GeneratedColumns> generated) {
  public RelNode apply(RelNode node) {
    if (!(node instanceof LogicalFilter filter && filter.getInput() instanceof Scan whole)) {
      return node;
    }
    PredicateTranslator translator = new PredicateTranslator(operation, whole.snapshot().schema());
    GeneratedColumns generatedColumns = generated.apply(whole.snapshot());
    Scan scan = whole;
    List<Predicate> predicates = new ArrayList<>();
    List<Predicate> all = new ArrayList<>();
    for (RexNode condition : RelOptUtil.conjunctions(filter.getCondition())) {
      Predicate predicate = translator.translate(condition);
      all.add(predicate);
      if (!predicate.equals(Predicate.UNKNOWN)) {
        String text = ExpressionText.of(condition, whole.columns().names());
        predicates.add(predicate);
        scan = scan.pruned(text, predicate);
        Predicate implied = generatedColumns.implied(predicate);
        if (!implied.equals(Predicate.UNKNOWN)) {
          scan = scan.pruned(text + ", through a generated column", implied);
          all.add(implied);
        }
      }
    }
    return Plans.withInput(
        filter,
        0,
        new IndexSkipping(operation)
            .apply(
                scan.withFilter(PlannedScan.Filter.of(Predicate.and(all))),
                Predicate.and(predicates)));
  }
}
