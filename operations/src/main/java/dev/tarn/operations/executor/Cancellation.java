package dev.tarn.operations.executor;

import dev.tarn.model.errors.GeneralError;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A request, from any thread, that one statement stop. */
public final class Cancellation {
  private final Set<Runnable> listeners = ConcurrentHashMap.newKeySet();
  private volatile @Nullable String reason;

  public void cancel() {
    cancel("The statement was cancelled.");
  }

  /** Cancels with the message that the statement's error will carry. */
  public void cancel(String message) {
    reason = message;
    listeners.forEach(Runnable::run);
  }

  public boolean isCancelled() {
    return reason != null;
  }

  /** Fails with QUERY_CANCELED once cancelled. Long loops call it between steps. */
  public void check() {
    String message = reason;
    if (message != null) {
      throw GeneralError.QUERY_CANCELED.with(message);
    }
  }

  void listen(Runnable listener) {
    listeners.add(listener);
  }

  void forget(Runnable listener) {
    listeners.remove(listener);
  }
}
