package dev.tarn.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The cases of automatic clustering. None of their tables is optimized by hand, but for rivals. */
record KeyCases(BenchServer bench, Scorecard card) {
  static final String MAINTAIN = "RUN PREDICTIVE OPTIMIZATION FOR TABLE tracking";

  private static final int QUERIES_PER_ROUND = 20;
  private static final int FIRST_DAYS = 90;
  private static final int DAYS_PER_LOAD = 5;
  private static final int PLAYER_ROUNDS = 3;
  private static final List<String> AIRPORTS =
      List.of("ATL", "ORD", "DFW", "LAX", "PHX", "STL", "DTW", "MSP", "LAS", "DEN", "SEA", "BOI");

  /** A round's keys at its end, and the percentage of the bytes that its queries read. */
  private record Round(String keys, double percent) {}

  private record Run(List<Round> rounds, double megabytes) {}

  /** Each round loads days, maintains and queries; the queries move to teams after a few. */
  void shift() throws SQLException {
    Run auto = rounds("", MAINTAIN);
    Round last = auto.rounds().get(auto.rounds().size() - 1);
    for (int i = 0; i < auto.rounds().size(); i++) {
      card.note(
          "round %d by %s, keys (%s), %% of bytes"
              .formatted(i + 1, i < PLAYER_ROUNDS ? "player" : "team", auto.rounds().get(i).keys()),
          auto.rounds().get(i).percent());
    }
    card.atMost(
        "by player and date in the end, % of bytes",
        auto.rounds().get(PLAYER_ROUNDS - 1).percent(), 6);
    card.atMost("by competition and team in the end, % of bytes", last.percent(), 5);
    assertThat(last.keys()).contains("team");
    String firstKeys =
        auto.rounds().stream()
            .map(Round::keys)
            .filter(keys -> !keys.isEmpty())
            .findFirst()
            .orElseThrow();
    double none = rounds("CLUSTER BY NONE", "").megabytes();
    double fixed = rounds("CLUSTER BY (" + firstKeys + ")", "OPTIMIZE tracking").megabytes();
    card.note("MB read and rewritten with no maintenance", none);
    card.note("MB with the first keys and OPTIMIZE after each load", fixed);
    card.atMost("MB with automatic clustering", auto.megabytes(), Math.min(none, fixed));
  }

  private Run rounds(String layout, String maintenance) throws SQLException {
    bench.create(
        "tracking", layout, bench.workload().target(4), "SELECT * FROM source WHERE false");
    if (!maintenance.equals(MAINTAIN)) {
      bench.run("ALTER TABLE tracking DISABLE PREDICTIVE OPTIMIZATION");
    }
    TrackingQueries queries = new TrackingQueries();
    List<Round> rounds = new ArrayList<>();
    double bytes = 0;
    for (int loaded = 0, days = FIRST_DAYS;
        days <= TrackingWorkload.DAYS;
        loaded = days, days += DAYS_PER_LOAD) {
      // A load that is clustered on write counts its first copy among what it read.
      bytes +=
          (double)
              bench
                  .run(
                      "INSERT INTO tracking SELECT * FROM source WHERE match_date BETWEEN DATE '2026-01-01' + %d AND DATE '2026-01-01' + %d"
                          .formatted(loaded, days - 1))
                  .bytes();
      bytes += maintenance.isEmpty() ? 0 : maintain(maintenance);
      int known = days;
      double read =
          read(
              queries(
                  rounds.size() < PLAYER_ROUNDS
                      ? () -> queries.byPlayerAndDate(known)
                      : queries::byTeam));
      bytes += read * QUERIES_PER_ROUND;
      rounds.add(new Round(keys(), 100 * read / bench.tableBytes()));
    }
    return new Run(rounds, (bytes + bench.total("numRemovedBytes")) / 1e6);
  }

  /**
   * The files that maintenance opened count as read: its samples too, though they read few columns.
   */
  private double maintain(String statement) throws SQLException {
    return (double) bench.run(statement).bytes();
  }

  void dryRun() throws SQLException {
    load("CLUSTER BY NONE");
    TrackingQueries queries = new TrackingQueries();
    List<String> mixed =
        Stream.of(
                queries(() -> queries.byPlayerAndDate(TrackingWorkload.DAYS)),
                queries(queries::byTeam))
            .flatMap(List::stream)
            .collect(Collectors.toList());
    Collections.shuffle(mixed, new Random(1));
    card.atMost("the dry run, ms", foretell("", mixed), 5000);
  }

  void flights(Path file) throws SQLException {
    bench.run(
        "CREATE EXTERNAL LOCATION flights URL '%s'"
            .formatted(Objects.requireNonNull(file.getParent()).toUri()));
    for (String target : List.of("4mb", "1mb")) {
      bench.create(
          "tracking",
          "CLUSTER BY NONE",
          "'delta.targetFileSize' = '" + target + "'",
          "SELECT * FROM read_files('" + file + "')");
      String query =
          "SELECT avg(delay) FROM tracking WHERE origin = '%s' AND date >= TIMESTAMP_NTZ '2001-0%d-01 00:00:00'";
      foretell(
          target + " files: ",
          IntStream.range(0, AIRPORTS.size())
              .mapToObj(i -> query.formatted(AIRPORTS.get(i), 1 + i % 6))
              .toList());
    }
  }

  /** Follows the best recommendation, and gives the time that the dry run took. */
  private double foretell(String label, List<String> queries) throws SQLException {
    read(queries);
    long start = System.nanoTime();
    String[] best =
        bench
            .rows(
                "SELECT pruning_rate, statement FROM (SHOW CLUSTERING RECOMMENDATIONS FOR tracking) WHERE rank = 1")
            .get(0)
            .split("\\|");
    double millis = (System.nanoTime() - start) / 1e6;
    bench.run(best[1]);
    bench.run("OPTIMIZE tracking FULL");
    double foretold = 100 * Double.parseDouble(best[0]);
    double measured = 100 - 100 * read(queries) / bench.tableBytes();
    card.note(label + "pruning rate foretold for (" + keys() + "), %", foretold);
    card.note(label + "pruning rate measured, %", measured);
    card.atMost(label + "their difference, points", Math.abs(foretold - measured), 5);
    return millis;
  }

  void alternate() throws SQLException {
    load("");
    TrackingQueries queries = new TrackingQueries();
    List<String> keys = new ArrayList<>();
    for (int round = 0; round < 8; round++) {
      double read =
          read(
              queries(
                  round % 2 == 0
                      ? () -> queries.byPlayerAndDate(TrackingWorkload.DAYS)
                      : queries::byTeam));
      card.note(
          "round %d, keys (%s), %% of bytes".formatted(round + 1, keys()),
          100 * read / bench.tableBytes());
      bench.run(MAINTAIN);
      if (keys.isEmpty() || !keys.get(keys.size() - 1).equals(keys())) {
        keys.add(keys());
      }
    }
    card.note("layouts taken", keys.size());
    card.atMost("returns to earlier keys", keys.size() - Set.copyOf(keys).size(), 0);
  }

  private void load(String layout) throws SQLException {
    bench.create("tracking", layout, bench.workload().target(4), "SELECT * FROM source");
  }

  private static List<String> queries(Supplier<String> query) {
    return Stream.generate(query).limit(QUERIES_PER_ROUND).toList();
  }

  /** The bytes that these queries read, on average. */
  private double read(List<String> queries) throws SQLException {
    double bytes = 0;
    for (String query : queries) {
      bytes += (double) bench.run(query).bytes();
    }
    return bytes / queries.size();
  }

  private String keys() throws SQLException {
    return bench
        .rows("SELECT array_join(clusteringColumns, ', ') FROM (DESCRIBE DETAIL tracking)")
        .get(0);
  }
}
