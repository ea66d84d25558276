package dev.tarn.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;

/**
 * What queries gain from the layout.
 *
 * @param base the workload whose target sizes apply, also on a server with ten times its rows
 */
record QueryCases(BenchServer bench, Scorecard card, TrackingWorkload base) {
  private static final String AGGREGATES = "metadataAggregates";
  private static final String BOX_JOINS = "coClusteredJoins";

  void separated(int speedUp) throws SQLException {
    bench.requireOptimized(base.target(1));
    String mixing =
        "SELECT count(*) FROM (SELECT 1 FROM tracking WHERE %s GROUP BY _metadata.file_name HAVING min(%s) <> max(%2$s))";
    card.atMost("files that mix dates", bench.number(mixing.formatted("true", "match_date")), 0);
    card.atMost("top_speed, files opened", bench.run(TrackingWorkload.TOP_SPEED).files(), 2);
    compare("top_speed", TrackingWorkload.TOP_SPEED, AGGREGATES, speedUp);
    String perPlayer =
        "SELECT player, max(speed) FROM tracking WHERE "
            + TrackingWorkload.CHOSEN_DATES
            + " GROUP BY player";
    card.atMost(
        "maximum per player, files opened (goal: those that mix players)",
        bench.run(perPlayer).files(),
        bench.number(mixing.formatted(TrackingWorkload.CHOSEN_DATES, "player")));
    card.atMost(
        "DELETE of January, files opened",
        bench.run("DELETE FROM tracking WHERE match_date < DATE '2026-02-01'").files(),
        2);
  }

  private void compare(String name, String query, String optimization, int speedUp)
      throws SQLException {
    List<String> answer = bench.rows(query);
    double on = bench.millis(query);
    double off =
        bench.without(
            optimization,
            () -> {
              assertThat(bench.rows(query)).isEqualTo(answer);
              return bench.millis(query);
            });
    card.note(name + ", ms", on);
    card.note(name + " with " + optimization + " off, ms", off);
    card.atLeast(name + ", times faster", off / on, speedUp);
  }

  void shots(int speedUp, String memoryLimit) throws SQLException {
    bench.requireOptimized(base.target(4));
    bench.create("events", TrackingWorkload.KEYS, base.target(4), TrackingWorkload.EVENTS);
    bench.run("OPTIMIZE events");
    bench.restart(memoryLimit);
    try {
      compare("shots", TrackingWorkload.SHOTS, BOX_JOINS, speedUp);
    } finally {
      bench.restart(BenchServer.MEMORY);
    }
  }

  /** By how much the join raises the peak of a server that has joined one player, without boxes. */
  void shotsMemory() throws SQLException {
    BenchServer.Probe growth =
        () -> {
          bench.run(
              TrackingWorkload.SHOTS.replace(
                  "GROUP BY", "WHERE t.player = 'player-0417' GROUP BY"));
          double before = bench.peakMebibytes();
          bench.run(TrackingWorkload.SHOTS);
          return bench.peakMebibytes() - before;
        };
    bench.restart(BenchServer.MEMORY);
    double on = growth.measure();
    bench.restart(BenchServer.MEMORY);
    double off = bench.without(BOX_JOINS, growth);
    card.note("peak memory of shots, MiB", on);
    card.note("peak memory of the plain join, MiB", off);
    card.atLeast("less peak memory, %", 100 * (1 - on / Math.max(1, off)), 87);
  }

  void needle() throws SQLException {
    bench.requireOptimized(base.target(4));
    String query = needleQuery(bench);
    card.note("files opened without an index", bench.run(query).files());
    card.note(
        "CREATE INDEX, ms", bench.run("CREATE INDEX by_reading ON tracking (reading_id)").millis());
    card.atMost("files opened", bench.run(query).files(), 2);
    assertThat(bench.rows(query)).hasSize(1);
  }

  static String needleQuery(BenchServer bench) throws SQLException {
    String id = bench.rows("SELECT reading_id FROM source WHERE match_id = 200 LIMIT 1").get(0);
    return "SELECT match_date, player, clock_ms FROM tracking WHERE reading_id = " + id;
  }
}
