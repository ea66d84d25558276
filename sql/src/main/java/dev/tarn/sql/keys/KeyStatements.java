package dev.tarn.sql.keys;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.statistics.AnalyzeTable;
import dev.tarn.operations.statistics.StorageMetrics;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.parser.Tokens;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The statements that measure a table or choose its keys. */
public final class KeyStatements {
  private KeyStatements() {}

  /** Reads a statement, or gives null if it is not one of this package's. */
  public static @Nullable Statement parse(Tokens tokens) {
    if (tokens.accept("SHOW", "CLUSTERING")) {
      tokens.expect("RECOMMENDATIONS", "FOR");
      if (tokens.peek(1).isName()) {
        tokens.accept("TABLE");
      }
      return new ShowRecommendations(RelationName.read(tokens));
    }
    return tokens.accept("ANALYZE") ? analyze(tokens) : null;
  }

  private static Statement analyze(Tokens tokens) {
    tokens.expect("TABLE");
    RelationName name = RelationName.read(tokens);
    tokens.expect("COMPUTE");
    if (tokens.accept("STORAGE", "METRICS")) {
      return context ->
          Result.of(StorageMetrics.run(context.operation(), name.table(context, Privilege.MODIFY)));
    }
    Consumer<AnalyzeTable> work = work(tokens);
    return context -> {
      work.accept(new AnalyzeTable(context.operation(), name.table(context, Privilege.MODIFY)));
      return Result.done();
    };
  }

  private static Consumer<AnalyzeTable> work(Tokens tokens) {
    boolean delta = tokens.accept("DELTA");
    tokens.expect("STATISTICS");
    if (delta) {
      return AnalyzeTable::everyFile;
    } else if (tokens.accept("NOSCAN")) {
      return AnalyzeTable::fromLog;
    } else if (tokens.accept("FOR", "ALL", "COLUMNS")) {
      return AnalyzeTable::allColumns;
    }
    List<ColumnPath> columns =
        tokens.accept("FOR", "COLUMNS")
            ? tokens.list(() -> new ColumnPath(tokens.dottedName()))
            : List.of();
    return analysis -> analysis.columns(columns);
  }
}
