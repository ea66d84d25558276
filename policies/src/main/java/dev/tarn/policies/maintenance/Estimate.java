package dev.tarn.policies.maintenance;

import java.time.Duration;

/**
 * What an action is expected to cost and to bring, in one currency: bytes.
 *
 * @param costBytes what it rewrites, or reads if it rewrites nothing
 * @param benefitBytes the reading that it spares in the coming {@link #HORIZON}, or the storage
 *     that it frees
 * @param queryShare what an average query of the table costs afterwards, as a share of its cost
 *     now; 1 if the action is not about queries
 * @param readShare the same for the bytes that such a query reads
 */
public record Estimate(long costBytes, long benefitBytes, double queryShare, double readShare) {
  /** A workload is taken to go on for as long as this. */
  public static final Duration HORIZON = Duration.ofDays(7);

  public static final Estimate NONE = of(0, 0);

  /** For an action that leaves queries as they are. */
  public static Estimate of(long costBytes, long benefitBytes) {
    return new Estimate(costBytes, benefitBytes, 1, 1);
  }

  /** For an action after which an average query reads {@code after} in place of {@code before}. */
  public Estimate withBytesPerQuery(double before, double after) {
    double share = before > 0 ? after / before : 1;
    return new Estimate(costBytes, benefitBytes, share, share);
  }

  public long netBytes() {
    return benefitBytes - costBytes;
  }
}
