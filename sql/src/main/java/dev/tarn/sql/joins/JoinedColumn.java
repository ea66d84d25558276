package dev.tarn.sql.joins;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.sql.algebra.Scan;
import dev.tarn.sql.pruning.PredicateTranslator;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** The column of a table that a join's key comes from. */
record JoinedColumn(Scan scan, ColumnPath column) {
  static Optional<JoinedColumn> of(OperationContext operation, RelNode rows, RexNode key) {
    KeyOrigin origin = new KeyOrigin(rows, key).deepest();
    if (!(origin.rows() instanceof Scan scan)) {
      return Optional.empty();
    }
    return Optional.ofNullable(
            new PredicateTranslator(operation, scan.snapshot().schema()).term(origin.key()))
        .map(term -> new JoinedColumn(scan, term.column()));
  }
}
