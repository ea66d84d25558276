package dev.tarn.policies.lifecycle;

import dev.tarn.model.types.Primitive;
import java.time.Duration;
import java.time.Instant;

/** A rule whose column is known. */
public record Rule(Source source, Effect effect, Age age, TimeColumn column) {
  /** The rule as a statement spells it. */
  public String clause() {
    return "%s ROWS %s AFTER %s".formatted(effect, age, column.path());
  }

  /** The rows that have the age have values below this. */
  public Object bound(Instant now) {
    return column.bound(age.cutoff(now));
  }

  Instant reachedBy(Instant time) {
    return age.reachedAfter(column.type() == Primitive.DATE ? time.plus(Duration.ofDays(1)) : time);
  }

  @Override
  public String toString() {
    return clause() + " (" + source + ")";
  }
}
