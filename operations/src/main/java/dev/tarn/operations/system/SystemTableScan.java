package dev.tarn.operations.system;

import dev.tarn.model.predicates.Predicate;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.ManyValues;
import dev.tarn.operations.executor.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Hands a system table's rows to the executor. */
public final class SystemTableScan {
  private static final int ROWS_AT_ONCE = 20_000;

  private SystemTableScan() {}

  public static Query query(OperationContext context, SystemTable table, Predicate filter) {
    List<Query> parts = new ArrayList<>();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    Runnable load =
        () -> {
          parts.add(ManyValues.query(context.execution(), table.columns(), rows));
          rows.clear();
        };
    table.scan(
        context,
        filter,
        row -> {
          rows.add(row);
          if (rows.size() == ROWS_AT_ONCE) {
            load.run();
          }
        });
    load.run();
    return new Query(
        parts.stream().map(Query::sql).collect(Collectors.joining(" UNION ALL ")), table.columns());
  }
}
