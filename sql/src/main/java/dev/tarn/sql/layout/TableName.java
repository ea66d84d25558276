package dev.tarn.sql.layout;

import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.tables.TableLookup;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.Tokens;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table as a statement names it: by name, as {@code delta.`path`}, or as a quoted path. */
record TableName(List<String> parts, @Nullable String path) {
  static TableName read(Tokens tokens) {
    if (tokens.atString()) {
      return new TableName(List.of(), tokens.string());
    }
    List<String> parts = tokens.dottedName();
    return new TableName(parts, TableLookup.pathIn(parts).orElse(null));
  }

  TableHandle open(StatementContext context, Privilege needed) {
    return path != null
        ? TableLookup.byPath(context.operation(), path, needed)
        : TableLookup.byName(context.operation(), context.objectName(parts), needed);
  }
}
