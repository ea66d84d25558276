package dev.tarn.sql.change;

import dev.tarn.model.names.Names;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.guards.KeptGuards;
import dev.tarn.operations.policies.PolicyError;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.sql.binding.Guarding;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Expressions;
import org.jspecify.annotations.Nullable;

/**
 * The table of a DELETE, UPDATE or MERGE, as its guards let the caller see it: conditions and new
 * values meet only the rows that the filter shows, with their masks on.
 */
record GuardedTarget(
    OperationContext operation, TableHandle table, StructType schema, @Nullable Guarding guarding) {
  static GuardedTarget of(OperationContext operation, TableHandle table, StructType schema) {
    Guarding guarding = Guarding.of(operation, table, schema);
    return new GuardedTarget(
        operation, table, schema, guarding == null ? null : guarding.keepingStored());
  }

  boolean isGuarded() {
    return guarding != null;
  }

  boolean isFiltered() {
    return guarding != null && guarding.restrictions().filter() != null;
  }

  boolean isMasked(String column) {
    return guarding != null && guarding.masks(schema.indexOf(column));
  }

  /** The name under which the scan gives what a column really holds. */
  String storedName(String column) {
    return guarding == null ? column : guarding.storedName(schema.indexOf(column)).orElse(column);
  }

  /** Refuses to write a mask's output over the value that it hides, or to unmask a row. */
  void requireUpdatable(String column, Expression value, Qualifier target) {
    if (guarding == null) {
      return;
    }
    KeptGuards.requireUpdatable(operation, table, column);
    if (isMasked(column)
        && Expressions.parts(value)
            .anyMatch(
                part ->
                    part instanceof Expression.Name name
                        && target.strip(name.parts()).get(0).equalsIgnoreCase(column))) {
      throw PolicyError.ROW_COLUMN_ACCESS_NOT_SUPPORTED.with(
          "%s is masked, so setting it from itself would replace its value with the mask's."
              .formatted(Names.quote(column)));
    }
  }
}
