package dev.tarn.operations.executor;

import com.sun.management.OperatingSystemMXBean;
import dev.tarn.model.errors.GeneralError;
import java.lang.management.ManagementFactory;

/**
 * What the executor may use, for all statements together.
 *
 * @param memoryLimitBytes above this, sorts, joins, aggregates and temporary tables spill to disk
 */
public record ExecutorSettings(long memoryLimitBytes, int threads) {
  private static final long LEAST_MEMORY = 16L << 20;

  public ExecutorSettings {
    if (memoryLimitBytes < LEAST_MEMORY || threads < 1) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "The executor needs at least 16 MB and one thread, but was given %d bytes and %d threads."
              .formatted(memoryLimitBytes, threads));
    }
  }

  /** Every core, and half the memory: the rest is for the Java heap and the file cache. */
  public static ExecutorSettings defaults() {
    long memory =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    return new ExecutorSettings(memory / 2, Runtime.getRuntime().availableProcessors());
  }

  public ExecutorSettings withMemoryLimit(long bytes) {
    return new ExecutorSettings(bytes, threads);
  }
}
