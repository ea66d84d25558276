package dev.tarn.operations.maintenance;

import dev.tarn.model.errors.GeneralError;
import java.time.Duration;

/**
 * How the background loop works.
 *
 * @param interval between rounds, and how long a table should be at rest before it is maintained
 * @param budgetBytes what may be rewritten or scanned in an hour
 */
public record LoopSettings(Duration interval, long budgetBytes) {
  public LoopSettings {
    if (interval.toMillis() < 1 || budgetBytes < 0) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "Maintenance needs a positive interval and a budget that is not negative, but was given %s and %d bytes."
              .formatted(interval, budgetBytes));
    }
  }
}
