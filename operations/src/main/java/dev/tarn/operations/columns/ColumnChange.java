package dev.tarn.operations.columns;

import dev.tarn.model.types.DataType;
import org.jspecify.annotations.Nullable;

/** One change that ALTER COLUMN makes. */
public sealed interface ColumnChange {
  record Comment(@Nullable String text) implements ColumnChange {}

  record Move(Placement placement) implements ColumnChange {}

  record Nullability(boolean nullable) implements ColumnChange {}

  record SyncIdentity() implements ColumnChange {}

  /** With no text, drops the default. */
  record Default(@Nullable String text) implements ColumnChange {}

  /** {@code declared} is the type's text if it holds a CHAR(n) or VARCHAR(n). */
  record Type(DataType type, @Nullable String declared) implements ColumnChange {}
}
