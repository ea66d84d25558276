package dev.tarn.sql.pruning;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.types.DataType;

/** A column or struct field of a flat type. */
public record TypedColumnPath(ColumnPath path, DataType type) {}
