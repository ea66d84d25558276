package dev.tarn.operations.columns;

import dev.tarn.model.names.Names;
import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.ExecutionError;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.scan.TableScanSql;
import dev.tarn.operations.tables.ColumnKeys;
import dev.tarn.operations.tables.TableError;
import dev.tarn.storage.table.Snapshot;
import dev.tarn.storage.table.Transaction;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** Moves an identity column's next value past the values that statements gave it themselves. */
final class IdentitySync {
  private IdentitySync() {}

  static Field apply(OperationContext context, Transaction transaction, Field column) {
    if (!(column.metadata().get(ColumnKeys.IDENTITY_START) instanceof Number start)
        || !(column.metadata().get(ColumnKeys.IDENTITY_STEP) instanceof Number step)) {
      throw TableError.DELTA_UNSUPPORTED_ALTER_TABLE_CHANGE_COL_OP.with(
          Names.quote(column.name()) + " is not an identity column.");
    }
    transaction.read(Predicate.TRUE);
    Snapshot snapshot = transaction.snapshot();
    String sql =
        "SELECT %s(%s) AS c0 FROM (%s)"
            .formatted(
                step.longValue() > 0 ? "max" : "min",
                ExecutorSql.column(snapshot.schema().indexOf(column.name())),
                TableScanSql.of(context, snapshot, snapshot.files()).sql());
    if (!(context.execution().fetch(new Query(sql, StructType.of(column))).get(0).get(0)
        instanceof Long furthest)) {
      return column;
    }
    BigDecimal steps = stepsTo(furthest, start, step);
    boolean reachedAlready =
        column.metadata().get(ColumnKeys.IDENTITY_HIGH_WATER_MARK) instanceof Number mark
            && stepsTo(mark, start, step).compareTo(steps) >= 0;
    if (reachedAlready
        || Long.compare(furthest, start.longValue()) == -Long.signum(step.longValue())) {
      return column;
    }
    BigInteger mark = exact(start).add(steps.multiply(exact(step))).toBigInteger();
    if (mark.bitLength() >= Long.SIZE) {
      throw ExecutionError.ARITHMETIC_OVERFLOW.with(
          "The identity column %s has run out of values.".formatted(Names.quote(column.name())));
    }
    return column.withMetadata(ColumnKeys.IDENTITY_HIGH_WATER_MARK, mark.longValue());
  }

  /** How many steps from the start reach the value or pass it. */
  private static BigDecimal stepsTo(Number value, Number start, Number step) {
    return exact(value).subtract(exact(start)).divide(exact(step), 0, RoundingMode.CEILING);
  }

  private static BigDecimal exact(Number number) {
    return BigDecimal.valueOf(number.longValue());
  }
}
