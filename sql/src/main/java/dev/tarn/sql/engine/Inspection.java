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

  /** Runs as the session's user. Its reads and refusals are audited like a statement's. */
  public static <T> T run(
      Session session, Cancellation cancellation, Function<StatementContext, T> work) {
    try (OperationContext operation = session.begin(cancellation)) {
      try {
        StatementContext context = session.context(operation, List.of());
        return StatementRun.guarded(
            () -> operation.trail().follow(operation.lakehouse(), () -> work.apply(context)));
      } catch (TarnException failure) {
        Refusals.record(operation.lakehouse(), operation.actor(), failure);
        throw failure;
      }
    }
  }
}
