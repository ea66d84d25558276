package dev.tarn.sql.history;

import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.TableFunction;
import dev.tarn.sql.parser.Tokens;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The entry to this package's statements. */
public final class HistoryStatements {
  public static final Map<String, TableFunction> FUNCTIONS = Map.of();

  private HistoryStatements() {}

  /** Reads a statement, or gives null if it is not one of this package's. */
  public static @Nullable Statement parse(Tokens tokens) {
    return null;
  }
}
