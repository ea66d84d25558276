package dev.tarn.operations.system;

import dev.tarn.model.names.ObjectName;
import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.OperationContext;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table that Tarn fills by itself. Add each to {@link SystemTables}. */
public interface SystemTable {
  ObjectName name();

  StructType columns();

  /**
   * The rows that the caller may see, and no others: any user may query a system table. Values are
   * as {@link ExecutorSql#values} takes them.
   */
  List<List<@Nullable Object>> rows(OperationContext context);

  /**
   * The same rows one by one. A large table overrides this, and may skip what the filter rules out.
   */
  default void scan(
      OperationContext context, Predicate filter, Consumer<List<@Nullable Object>> visitor) {
    rows(context).forEach(visitor);
  }

  static SystemTable of(
      ObjectName name,
      StructType columns,
      Function<OperationContext, List<List<@Nullable Object>>> rows) {
    return new SystemTable() {
      @Override
      public ObjectName name() {
        return name;
      }

      @Override
      public StructType columns() {
        return columns;
      }

      @Override
      public List<List<@Nullable Object>> rows(OperationContext context) {
        return rows.apply(context);
      }
    };
  }
}
