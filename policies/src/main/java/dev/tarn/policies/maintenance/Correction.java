package dev.tarn.policies.maintenance;

import java.time.Duration;
import java.time.Instant;

/**
 * How outcomes have compared with the estimates of one kind of maintenance on one table. Each
 * factor is measured over predicted.
 *
 * @param time for the share of a query's time that is saved
 * @param at when it last learned
 */
public record Correction(double cost, double benefit, double time, Instant at) {
  public static final Correction NONE = new Correction(1, 1, 1, Instant.EPOCH);

  /** One odd outcome must not decide for good. */
  private static final double MOST = 4;

  /** Work that a lesson prevents teaches nothing new, so lessons fade. */
  private static final Duration HALF_LIFE = Duration.ofDays(7);

  public Estimate applyTo(Estimate estimate, Instant now) {
    Correction faded = fadedBy(now);
    return new Estimate(
        Math.round(estimate.costBytes() * faded.cost),
        Math.round(estimate.benefitBytes() * faded.benefit),
        corrected(estimate.queryShare(), faded.benefit),
        corrected(estimate.readShare(), faded.benefit));
  }

  /** What an average query is expected to take afterwards, as a share of its time now. */
  public double timeShare(Estimate estimate, Instant now) {
    return corrected(estimate.queryShare(), fadedBy(now).time);
  }

  public Correction withCost(double predicted, double measured, Instant now) {
    Correction faded = fadedBy(now);
    return new Correction(blend(faded.cost, predicted, measured), faded.benefit, faded.time, now);
  }

  public Correction withBenefit(double predicted, double measured, Instant now) {
    Correction faded = fadedBy(now);
    return new Correction(faded.cost, blend(faded.benefit, predicted, measured), faded.time, now);
  }

  public Correction withTime(double predicted, double measured, Instant now) {
    Correction faded = fadedBy(now);
    return new Correction(faded.cost, faded.benefit, blend(faded.time, predicted, measured), now);
  }

  /** A factor above 1 scales what is left, so that no query is expected to cost nothing. */
  private static double corrected(double share, double factor) {
    return factor <= 1 || share >= 1 ? 1 - (1 - share) * factor : Math.pow(share, factor);
  }

  private static double blend(double factor, double predicted, double measured) {
    return predicted <= 0
        ? factor
        : Math.sqrt(factor * Math.max(1 / MOST, Math.min(MOST, measured / predicted)));
  }

  private Correction fadedBy(Instant now) {
    double halvings = Math.max(0, Duration.between(at, now).toDays()) / (double) HALF_LIFE.toDays();
    double weight = Math.pow(0.5, halvings);
    return new Correction(
        Math.pow(cost, weight), Math.pow(benefit, weight), Math.pow(time, weight), at);
  }
}
