package dev.tarn.sql.history;

import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.TableFunction;
import dev.tarn.sql.parser.Tokens;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The statements about a table's past: DESCRIBE HISTORY, VACUUM, RESTORE and CLONE. */
public final class HistoryStatements {
  public static final Map<String, TableFunction> FUNCTIONS =
      Map.of("table_changes", new TableChangesFunction());

  private HistoryStatements() {}

  /** Reads the {@code n HOURS} of a retention. */
  public static Duration hours(Tokens tokens) {
    return VacuumStatement.hours(tokens);
  }

  /** Reads a statement, or gives null if it is not one of this package's. */
  public static @Nullable Statement parse(Tokens tokens) {
    if (tokens.accept("DESCRIBE", "HISTORY") || tokens.accept("DESC", "HISTORY")) {
      // With nothing or a dot after it, the word is the name of a table or a schema.
      return tokens.atEnd() || tokens.at(".") || tokens.at(")")
          ? null
          : DescribeHistoryStatement.parse(tokens);
    }
    if (tokens.accept("VACUUM")) {
      return VacuumStatement.parse(tokens);
    }
    if (tokens.accept("RESTORE")) {
      return RestoreStatement.parse(tokens);
    }
    return CloneStatement.parse(tokens);
  }

  /** A table's name, or its path as a string. */
  static RelationName tableOrPath(Tokens tokens) {
    return tokens.atString()
        ? new RelationName(List.of("delta", tokens.string()))
        : RelationName.read(tokens);
  }
}
