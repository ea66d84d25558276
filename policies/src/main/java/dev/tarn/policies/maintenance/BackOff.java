package dev.tarn.policies.maintenance;

import java.time.Duration;
import java.time.Instant;

/** The failures in a row of one kind of maintenance on one table. */
public record BackOff(int failures, Instant retryAt) {
  public static final BackOff NONE = new BackOff(0, Instant.EPOCH);

  private static final Duration FIRST = Duration.ofMinutes(2);
  private static final Duration LONGEST = Duration.ofHours(6);

  public BackOff failed(Instant now) {
    Duration wait = FIRST.multipliedBy(1L << Math.min(failures, 20));
    return new BackOff(failures + 1, now.plus(wait.compareTo(LONGEST) < 0 ? wait : LONGEST));
  }

  /** The first crash is seldom the work's fault, so the work resumes at once. */
  public BackOff interrupted(Instant now) {
    return failures == 0 ? new BackOff(1, now) : failed(now);
  }

  public boolean holdsAt(Instant now) {
    return now.isBefore(retryAt);
  }
}
