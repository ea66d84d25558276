package dev.tarn.sql.archive;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.operations.archive.UnarchiveTable;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.parser.ExpressionParser;
import dev.tarn.sql.parser.Tokens;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The statements about archived files. */
public final class ArchiveStatements {
  private static final int MOST_DAYS = 36_500;

  private ArchiveStatements() {}

  /** Reads a statement, or gives null if it is not one of this package's. */
  public static @Nullable Statement parse(Tokens tokens) {
    if (tokens.accept("SHOW", "ARCHIVED")) {
      tokens.expect("FILES", "FOR");
      return new ShowArchivedFiles(RelationName.read(tokens), ExpressionParser.whereText(tokens));
    }
    if (!tokens.accept("UNARCHIVE")) {
      return null;
    }
    tokens.expect("TABLE");
    return new UnarchiveStatement(
        RelationName.read(tokens), ExpressionParser.whereText(tokens), period(tokens));
  }

  private static Duration period(Tokens tokens) {
    if (!tokens.accept("FOR")) {
      return UnarchiveTable.DEFAULT_PERIOD;
    }
    long days = tokens.integer();
    if (!tokens.accept("DAY")) {
      tokens.expect("DAYS");
    }
    if (days < 0 || days > MOST_DAYS) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "UNARCHIVE keeps rows for 0 to %d days, not %d.".formatted(MOST_DAYS, days));
    }
    return Duration.ofDays(days);
  }
}
