package dev.tarn.sql.describe;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.guards.TableGuards;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.sql.engine.StatementContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A table's own row filter and masks, as DESCRIBE EXTENDED and SHOW CREATE TABLE give them. */
record GuardText(List<TableGuards.Description> guards) {
  static GuardText of(StatementContext context, TableHandle table, StructType schema) {
    Entry entry = table.entry();
    return new GuardText(
        entry == null
            ? List.of()
            : TableGuards.describe(context.operation().lakehouse().metastore(), entry, schema));
  }

  /** What follows ROW FILTER. */
  Optional<String> filter() {
    return guards.stream()
        .filter(guard -> guard.column() == null)
        .findAny()
        .map(guard -> text(guard, " ON "));
  }

  /** What follows MASK, by column. */
  Map<String, String> masks() {
    Map<String, String> masks = new TreeMap<>();
    for (TableGuards.Description guard : guards) {
      if (guard.column() != null) {
        masks.put(
            guard.column(),
            guard.arguments().isEmpty()
                ? DefinitionText.name(guard.function())
                : text(guard, " USING COLUMNS "));
      }
    }
    return masks;
  }

  private static String text(TableGuards.Description guard, String keywords) {
    return DefinitionText.name(guard.function())
        + keywords
        + "("
        + String.join(", ", guard.arguments())
        + ")";
  }
}
