package dev.tarn.operations.maintenance;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.executor.Cancellation;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;

/** Lets one pass or job at a time maintain a table. */
public final class Turns {
  private static final long PATIENCE_MILLIS = 50;

  private final Set<UUID> taken = new HashSet<>();

  private Turns() {}

  /** Waits for the table's turn, unless cancelled, and does the work in it. */
  public static <T> T take(
      Lakehouse lakehouse, UUID table, Cancellation cancellation, Supplier<T> work) {
    Turns turns = of(lakehouse);
    turns.acquire(table, cancellation);
    try {
      return work.get();
    } finally {
      turns.release(table);
    }
  }

  /** Does the work now, or not at all if the turn is another's. */
  static void takeIfFree(Lakehouse lakehouse, UUID table, Runnable work) {
    Turns turns = of(lakehouse);
    if (turns.tryAcquire(table)) {
      try {
        work.run();
      } finally {
        turns.release(table);
      }
    }
  }

  private static Turns of(Lakehouse lakehouse) {
    return lakehouse.service(Turns.class, unused -> new Turns());
  }

  private synchronized boolean tryAcquire(UUID table) {
    return taken.add(table);
  }

  private synchronized void acquire(UUID table, Cancellation cancellation) {
    cancellation.check();
    while (!taken.add(table)) {
      try {
        wait(PATIENCE_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw GeneralError.QUERY_CANCELED.with(
            "The wait for other maintenance was interrupted.", e);
      }
      cancellation.check();
    }
  }

  private synchronized void release(UUID table) {
    taken.remove(table);
    notifyAll();
  }
}
