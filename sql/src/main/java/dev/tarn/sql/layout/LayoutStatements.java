package dev.tarn.sql.layout;

import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.parser.Tokens;
import org.jspecify.annotations.Nullable;

/** The entry to this package's statements. */
public final class LayoutStatements {
  private LayoutStatements() {}

  /** Reads a statement, or gives null if it is not one of this package's. */
  public static @Nullable Statement parse(Tokens tokens) {
    return null;
  }
}
