package dev.tarn.sql.load;

import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.TableFunction;
import dev.tarn.sql.parser.Tokens;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The entry to this package's statements. */
public final class LoadStatements {
  public static final Map<String, TableFunction> FUNCTIONS = Map.of("read_files", new ReadFiles());

  private LoadStatements() {}

  /** Reads a statement, or gives null if it is not one of this package's. */
  public static @Nullable Statement parse(Tokens tokens) {
    return tokens.accept("COPY", "INTO") ? CopyIntoParser.parse(tokens) : null;
  }
}
