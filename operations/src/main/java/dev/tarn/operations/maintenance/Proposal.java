package dev.tarn.operations.maintenance;

import dev.tarn.policies.maintenance.Evaluation;

/** An evaluation, and the work that it speaks of. */
public record Proposal(Evaluation evaluation, Work work) {
  /** Runs at most once, straight after the evaluation, in the context of that evaluation. */
  public interface Work {
    Outcome run();
  }

  public static Proposal skip(Evaluation evaluation) {
    return new Proposal(evaluation, () -> Outcome.of(0));
  }
}
