package dev.tarn.policies.lifecycle;

/** Why a rule that reaches a table does not work there. */
public record Problem(Source source, Effect effect, String reason) {
  @Override
  public String toString() {
    return "%s ROWS (%s) cannot run: %s".formatted(effect, source, reason);
  }
}
