package dev.tarn.server.jdbc;

import dev.tarn.model.errors.GeneralError;
import java.time.Clock;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** The server's room for executions. What does not fit is refused at once, not queued. */
final class ExecutionSlots {
  private final JdbcSettings settings;
  private final ScheduledExecutorService timer;
  private final Clock clock;
  private final Semaphore open;
  private final Semaphore running;

  ExecutionSlots(JdbcSettings settings, ScheduledExecutorService timer, Clock clock) {
    this.settings = settings;
    this.timer = timer;
    this.clock = clock;
    open = new Semaphore(settings.maxResults());
    running = new Semaphore(settings.maxRunningStatements());
  }

  OpenExecution open(int openOnConnection, ResultLimits limits, Runnable onEnd) {
    if (openOnConnection >= settings.maxResultsPerConnection()) {
      throw GeneralError.LIMIT_EXCEEDED.with(
          "A connection may have %d results open. Close one, or read it to its end."
              .formatted(settings.maxResultsPerConnection()));
    }
    if (!open.tryAcquire()) {
      throw GeneralError.LIMIT_EXCEEDED.with(
          "The server has its limit of %d results open. Try again later."
              .formatted(settings.maxResults()));
    }
    return new OpenExecution(
        limits,
        timer,
        clock,
        () -> {
          open.release();
          onEnd.run();
        });
  }

  <T> T run(Supplier<T> statement) {
    if (!running.tryAcquire()) {
      throw GeneralError.LIMIT_EXCEEDED.with(
          "The server is running its limit of %d statements. Try again later."
              .formatted(settings.maxRunningStatements()));
    }
    try {
      return statement.get();
    } finally {
      running.release();
    }
  }
}
