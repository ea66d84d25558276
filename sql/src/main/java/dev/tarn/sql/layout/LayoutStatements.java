package dev.tarn.sql.layout;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.operations.advice.ManualOptimize;
import dev.tarn.operations.layout.OptimizeTable;
import dev.tarn.operations.layout.PurgeTable;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.parser.ExpressionParser;
import dev.tarn.sql.parser.Tokens;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The statements that rearrange a table's files. */
public final class LayoutStatements {
  private LayoutStatements() {}

  /** Reads a statement, or gives null if it is not one of this package's. */
  public static @Nullable Statement parse(Tokens tokens) {
    if (tokens.accept("OPTIMIZE")) {
      return optimize(tokens);
    }
    if (tokens.accept("REORG")) {
      return reorg(tokens);
    }
    return tokens.accept("ALTER", "TABLE") && tokens.peek().isName()
        ? replacePartitioning(tokens)
        : null;
  }

  private static @Nullable Statement replacePartitioning(Tokens tokens) {
    TableName table = TableName.read(tokens);
    if (!tokens.accept("REPLACE", "PARTITIONED")) {
      return null;
    }
    tokens.expect("BY", "WITH", "CLUSTER", "BY");
    boolean auto = tokens.accept("AUTO");
    List<ColumnPath> keys =
        !auto && tokens.at("(")
            ? tokens.enclosedList(() -> new ColumnPath(tokens.dottedName()))
            : List.of();
    return new ReplacePartitioningStatement(table, keys, auto, tokens.accept("DRY", "RUN"));
  }

  private static Statement optimize(Tokens tokens) {
    TableName table = TableName.read(tokens);
    if (tokens.accept("EXTENDED")) {
      return new OptimizeExtendedStatement(table);
    }
    boolean full = tokens.accept("FULL");
    String where = ExpressionParser.whereText(tokens);
    List<ColumnPath> zorderBy = List.of();
    if (tokens.accept("ZORDER")) {
      tokens.expect("BY");
      Supplier<ColumnPath> column = () -> new ColumnPath(tokens.dottedName());
      zorderBy = tokens.at("(") ? tokens.enclosedList(column) : tokens.list(column);
    }
    OptimizeTable.Request request = new OptimizeTable.Request(full, where, zorderBy);
    return new RewriteStatement(
        table,
        (context, handle) -> {
          if (request.equals(OptimizeTable.Request.INCREMENTAL)) {
            ManualOptimize.note(context, handle);
          }
          return OptimizeTable.run(context, handle, request);
        });
  }

  private static Statement reorg(Tokens tokens) {
    tokens.accept("TABLE");
    TableName table = TableName.read(tokens);
    String where = ExpressionParser.whereText(tokens);
    tokens.expect("APPLY", "(", "PURGE", ")");
    return new RewriteStatement(table, (context, handle) -> PurgeTable.run(context, handle, where));
  }
}
