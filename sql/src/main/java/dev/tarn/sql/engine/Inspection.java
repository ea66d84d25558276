package dev.tarn.sql.engine;

import dev.tarn.model.errors.TarnException;
import dev.tarn.operations.audit.Refusals;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Cancellation;
import java.util.List;
import java.util.function.Function;

/** Work that plans or looks but changes nothing, and so stays out of the query history. */
public final class Inspection {
  private Inspection() {}

  /** Runs as the session's user. A refusal is audited like a statement's. */
  public static <T> T run(
      Session session, Cancellation cancellation, Function<StatementContext, T> work) {
    try (OperationContext operation = session.begin(cancellation)) {
      try {
        return StatementRun.guarded(() -> work.apply(session.context(operation, List.of())));
      } catch (TarnException failure) {
        Refusals.record(operation.lakehouse(), operation.actor(), failure);
        throw failure;
      }
    }
  }
}
