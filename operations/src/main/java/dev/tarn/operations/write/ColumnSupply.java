package dev.tarn.operations.write;

import dev.tarn.model.names.Names;
import dev.tarn.model.types.Field;
import dev.tarn.operations.executor.ExecutionError;
import dev.tarn.operations.tables.ColumnKeys;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a column's values come from when a statement gives none. */
public final class ColumnSupply {

  private ColumnSupply() {}

  /** The SQL text of the column's default. */
  public static @Nullable String defaultOf(Field column) {
    return column.metadataText(ColumnKeys.DEFAULT);
  }

  /** The SQL text that computes the column from the others. */
  public static @Nullable String generationOf(Field column) {
    return column.metadataText(ColumnKeys.GENERATED);
  }

  public static boolean isIdentity(Field column) {
    return column.metadata().containsKey(ColumnKeys.IDENTITY_START);
  }

  /** Whether the table itself computes the values. */
  public static boolean isComputed(Field column) {
    return isIdentity(column) || generationOf(column) != null;
  }

  /** Refuses a statement's own value for a column that is GENERATED ALWAYS AS IDENTITY. */
  public static void requireInsertable(Field column) {
    if (isIdentity(column)
        && !Boolean.TRUE.equals(column.metadata().get(ColumnKeys.IDENTITY_ALLOWS_VALUES))) {
      throw WriteError.DELTA_IDENTITY_COLUMNS_EXPLICIT_INSERT_NOT_SUPPORTED.with(
          "The column %s is GENERATED ALWAYS AS IDENTITY. Leave it out, or give DEFAULT."
              .formatted(Names.quote(column.name())));
    }
  }

  public static void requireUpdatable(Field column) {
    if (isIdentity(column)) {
      throw WriteError.DELTA_IDENTITY_COLUMNS_UPDATE_NOT_SUPPORTED.with(
          "The identity column %s cannot be updated.".formatted(Names.quote(column.name())));
    }
  }

  /** Values of an identity column, and the column as it must be recorded once they are used. */
  record Reserved(long first, long step, Field column) {}

  static Reserved reserve(Field column, long count) {
    long step = number(column, ColumnKeys.IDENTITY_STEP).orElse(1L);
    try {
      long first =
          number(column, ColumnKeys.IDENTITY_HIGH_WATER_MARK)
              .map(last -> Math.addExact(last, step))
              .or(() -> number(column, ColumnKeys.IDENTITY_START))
              .orElseThrow();
      long last = Math.addExact(first, Math.multiplyExact(count - 1, step));
      return new Reserved(
          first, step, column.withMetadata(ColumnKeys.IDENTITY_HIGH_WATER_MARK, last));
    } catch (ArithmeticException e) {
      throw ExecutionError.ARITHMETIC_OVERFLOW.with(
          "The identity column %s has run out of values.".formatted(Names.quote(column.name())), e);
    }
  }

  private static Optional<Long> number(Field column, String key) {
    return column.metadata().get(key) instanceof Number number
        ? Optional.of(number.longValue())
        : Optional.empty();
  }
}
