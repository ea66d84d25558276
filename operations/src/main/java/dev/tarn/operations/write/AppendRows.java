package dev.tarn.operations.write;

import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.tables.TableHandle;

/** INSERT INTO. */
public final class AppendRows {
  private AppendRows() {}

  /** Gives the number of rows added. */
  public static long run(OperationContext context, TableHandle table, RowSource source) {
    return TableWrite.run(
        context,
        table,
        transaction -> {
          RowWriter.Written written =
              new RowWriter(context, transaction).append(source.plan(transaction));
          TableWrite.commit(
              context,
              transaction,
              written.describe(TableWrite.describeWrite(context, transaction, "Append")));
          return written.rows();
        });
  }
}
