package dev.tarn.sql.engine;

import dev.tarn.operations.context.Caller;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Cancellation;
import dev.tarn.operations.maintenance.Contexts;

/** Begins each context of maintenance in a session of its own, so that it can compile SQL text. */
public record SessionContexts(Lakehouse lakehouse, Cancellation cancellation) implements Contexts {
  /** For work that a statement or request starts, and that is cancelled with it. */
  public static Contexts within(OperationContext context) {
    return new SessionContexts(context.lakehouse(), context.cancellation());
  }

  @Override
  public OperationContext begin(Caller caller) {
    Session session = new Session(lakehouse, caller.user());
    session.setZone(caller.zone());
    session.settings().putAll(caller.settings());
    return session.begin(cancellation);
  }
}
