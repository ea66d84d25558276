package dev.tarn.operations.executor;

import java.time.ZoneId;

/**
 * Runs the SQL that Tarn generates. One serves all statements, which share its memory and cores.
 */
public interface Executor extends AutoCloseable {
  Execution begin(ZoneId zone, Cancellation cancellation);

  @Override
  void close();
}
