package dev.tarn.policies.maintenance;

import java.util.Map;

/** What queries cost before an action and after it. */
public record Effect(QueryCost before, QueryCost after) {
  /**
   * Compares like with like, so that a change of workload does not pass for an effect: only the
   * kinds of query that ran on both sides count, each with the weight that it had before.
   *
   * @param before by the columns that the queries filter on, as is {@code after}
   */
  public static Effect of(Map<String, QueryCost> before, Map<String, QueryCost> after) {
    QueryCost then = QueryCost.NONE;
    QueryCost since = QueryCost.NONE;
    long seen = 0;
    for (Map.Entry<String, QueryCost> kind : before.entrySet()) {
      QueryCost later = after.get(kind.getKey());
      if (later != null) {
        then = then.plus(kind.getValue());
        since = since.plus(later.counting(kind.getValue().queries()));
        seen += later.queries();
      }
    }
    return seen == 0
        ? new Effect(QueryCost.mean(before.values()), QueryCost.NONE)
        : new Effect(then, since.counting(seen));
  }

  public boolean isMeasured() {
    return after.queries() > 0;
  }

  /** The share of a query's work that has gone; negative if it has grown. */
  public double workSaved() {
    return before.work() > 0 ? 1 - after.work() / before.work() : 0;
  }

  public double timeSaved() {
    return before.millis() > 0 ? 1 - after.millis() / before.millis() : 0;
  }
}
