package dev.tarn.operations.executor;

import dev.tarn.model.errors.ErrorClass;
import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An error without its cause, and without the text that could quote a stored value. */
public final class WithheldError {
  /** Their texts are fixed. */
  private static final Set<ErrorClass> HARMLESS =
      Set.of(
          ExecutionError.DISK_FULL,
          ExecutionError.OUT_OF_MEMORY,
          ExecutionError.SCALAR_SUBQUERY_TOO_MANY_ROWS,
          GeneralError.QUERY_CANCELED);

  /** The part of a constraint's message that comes from the table's definition. */
  private static final Pattern CONSTRAINT =
      Pattern.compile(
          "(?s)CHECK constraint .*? violated(?= by row)|NOT NULL constraint violated .*(?=\\.$)");

  private WithheldError() {}

  public static TarnException of(TarnException failure) {
    ErrorClass kind = failure.errorClass();
    if (HARMLESS.contains(kind)) {
      return kind.with(failure.detail());
    }
    Matcher constraint = CONSTRAINT.matcher(failure.detail());
    String known =
        kind.sqlState().startsWith("23") && constraint.lookingAt() ? constraint.group() + ". " : "";
    return kind.with(
        known
            + "The details are withheld, since the statement reads a table under a row filter or column mask.");
  }
}
