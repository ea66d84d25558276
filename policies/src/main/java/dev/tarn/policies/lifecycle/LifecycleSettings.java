package dev.tarn.policies.lifecycle;

import dev.tarn.model.errors.GeneralError;
import java.time.Duration;

/**
 * What a server decides about life cycles.
 *
 * @param gracePeriod how long the background loop waits before a rule first deletes from a table
 * @param hotPrice for a GiB and a month, as is {@code archivePrice}
 */
public record LifecycleSettings(Duration gracePeriod, double hotPrice, double archivePrice) {
  public static final LifecycleSettings DEFAULT =
      new LifecycleSettings(Duration.ofDays(1), 0.023, 0.004);

  private static final double GIB = 1L << 30;
  private static final int MOST_GRACE_DAYS = 366;

  public LifecycleSettings {
    if (gracePeriod.isNegative() || gracePeriod.compareTo(Duration.ofDays(MOST_GRACE_DAYS)) > 0) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "The grace period must be from nothing to %d days, not %s."
              .formatted(MOST_GRACE_DAYS, gracePeriod));
    }
    if (!(hotPrice >= 0 && archivePrice >= 0 && Double.isFinite(hotPrice + archivePrice))) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with("A price must be a number from 0.");
    }
  }

  public double hotCost(long bytes) {
    return bytes / GIB * hotPrice;
  }

  public double archiveCost(long bytes) {
    return bytes / GIB * archivePrice;
  }
}
