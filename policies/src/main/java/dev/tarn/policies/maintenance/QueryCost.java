package dev.tarn.policies.maintenance;

import java.util.Collection;

/** What some scans of one table cost, on average. */
public record QueryCost(long queries, double bytes, double files, double millis) {
  /** Opening a file takes about as long as reading this much of it. */
  public static final long FILE_OVERHEAD_BYTES = 256 << 10;

  public static final QueryCost NONE = new QueryCost(0, 0, 0, 0);

  public QueryCost plus(QueryCost other) {
    long all = queries + other.queries;
    return all == 0
        ? NONE
        : new QueryCost(
            all,
            (bytes * queries + other.bytes * other.queries) / all,
            (files * queries + other.files * other.queries) / all,
            (millis * queries + other.millis * other.queries) / all);
  }

  public static QueryCost mean(Collection<QueryCost> costs) {
    return costs.stream().reduce(NONE, QueryCost::plus);
  }

  /** The bytes and the files in one figure. */
  public double work() {
    return bytes + files * FILE_OVERHEAD_BYTES;
  }

  QueryCost counting(long weight) {
    return new QueryCost(weight, bytes, files, millis);
  }
}
