package dev.tarn.storage.statistics;

import dev.tarn.model.types.DataType;
import java.util.List;

/**
 * Where a column's statistics lie, and how to read them.
 *
 * @param wasFloat whether older files hold as FLOAT what is now a DOUBLE
 */
record StoredColumn(List<String> physicalPath, DataType type, boolean wasFloat) {}
