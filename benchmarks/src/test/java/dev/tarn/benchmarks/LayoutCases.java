package dev.tarn.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.system.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** What the layout costs to keep, and how well it prunes. */
record LayoutCases(BenchServer bench, Scorecard card) {
  private static final double MEBIBYTE = 1 << 20;

  private String target(int mebibytes) {
    return bench.workload().target(mebibytes);
  }

  void load() throws SQLException {
    card.note("OPTIMIZE, ms", bench.loadAndOptimize(target(4)).millis());
    card.note("files", bench.number("SELECT numFiles FROM (DESCRIBE DETAIL tracking)"));
    card.atMost("late_sprints, % of bytes", bench.lateSprintsPercent(), 6);
    String nearTarget =
        """
        SELECT 100 * avg(CAST(size BETWEEN target / 2 AND target * 2 AS INT))
        FROM (SELECT DISTINCT _metadata.file_name, _metadata.file_size AS size FROM tracking),
          (SELECT CAST(properties['delta.targetFileSize'] AS BIGINT) AS target FROM (DESCRIBE DETAIL tracking))""";
    card.atLeast("files within half to twice the target, %", bench.number(nearTarget), 90);
  }

  void daily() throws SQLException {
    appendDaily(TrackingWorkload.KEYS, target(4), "", "");
    double rewritten = bench.total("numRemovedBytes");
    card.atMost("bytes rewritten per byte appended", rewritten / bench.total("numOutputBytes"), 3);
    card.atMost("late_sprints, % of bytes", bench.lateSprintsPercent(), 25);
    bench.run("OPTIMIZE tracking");
    card.atMost(
        "bytes rewritten by a second OPTIMIZE", bench.total("numRemovedBytes") - rewritten, 0);
  }

  private void appendDaily(String layout, String properties, String zorder, String label)
      throws SQLException {
    bench.create("tracking", layout, properties, "SELECT * FROM source WHERE false");
    long writing = 0;
    long optimizing = 0;
    for (int day = 0; day < TrackingWorkload.DAYS; day++) {
      writing +=
          bench
              .run("INSERT INTO tracking SELECT * FROM source WHERE " + TrackingWorkload.day(day))
              .millis();
      optimizing += bench.run("OPTIMIZE tracking " + zorder).millis();
    }
    assertThat(bench.number("SELECT count(*) FROM tracking")).isEqualTo(bench.workload().rows());
    card.note(label + "writes, ms", writing);
    card.note(label + "OPTIMIZE, ms", optimizing);
  }

  void backfill() throws SQLException {
    bench.requireOptimized(target(4));
    card.note(
        "the backfill, ms",
        bench.run("INSERT INTO tracking SELECT * FROM source WHERE reading_id % 5 = 0").millis());
    card.atMost("late_sprints straight after, % of bytes", bench.lateSprintsPercent(), 10);
    double before = bench.total("numRemovedBytes");
    bench.run("OPTIMIZE tracking");
    card.atMost(
        "rewritten by the next OPTIMIZE, % of bytes",
        100 * (bench.total("numRemovedBytes") - before) / bench.tableBytes(), 25);
  }

  void conversion() throws Exception {
    bench.create("tracking", "PARTITIONED BY (match_date)", target(4), "SELECT * FROM source");
    String inSpark = "delta.`" + bench.location() + "`";
    String insert =
        """
        INSERT INTO %s (match_date, match_id, competition, team, player, clock_ms, x, y, speed, threat, reading_id)
        VALUES (DATE '2026-05-01', 0, 'late', 'late', 'late', 0, 0, 0, 0, 0, %d)""";
    Spark.run(insert.formatted(inSpark, -1));
    AtomicBoolean converting = new AtomicBoolean(true);
    AtomicInteger inserts = new AtomicInteger();
    ExecutorService thread = Executors.newSingleThreadExecutor();
    try (Connection writer = bench.connect()) {
      Future<?> steady =
          thread.submit(
              () -> {
                do {
                  Jdbc.run(writer, insert.formatted("tracking", inserts.incrementAndGet()));
                } while (converting.get());
                return null;
              });
      try {
        card.note(
            "conversion, ms",
            bench
                .run("ALTER TABLE tracking REPLACE PARTITIONED BY WITH " + TrackingWorkload.KEYS)
                .millis());
      } finally {
        converting.set(false);
      }
      steady.get();
    } finally {
      thread.shutdown();
    }
    card.atLeast("inserts meanwhile, none failing", inserts.get(), 1);
    card.note("rewritten, % of bytes", 100 * bench.total("numRemovedBytes") / bench.tableBytes());
    Spark.run(insert.formatted(inSpark, -2));
    long late = inserts.get() + 2;
    String counts =
        "SELECT count(match_date), count(DISTINCT CASE WHEN match_id = 0 THEN reading_id END) FROM ";
    assertThat(List.of(bench.rows(counts + "tracking"), Spark.rows(counts + inSpark)))
        .containsOnly(List.of(bench.workload().rows() + late + "|" + late));
    card.note(
        "rows that Tarn and Spark both read after Spark's append", bench.workload().rows() + late);
  }

  /** Daily appends under three layouts, at the size at which the dates are separated. */
  void rivals() throws SQLException {
    String detectionOff = target(1) + ", 'tarn.layout.detectHierarchicalColumns' = 'false'";
    rival("dates first: ", TrackingWorkload.KEYS, target(1), "");
    rival("dates not first: ", TrackingWorkload.KEYS, detectionOff, "");
    rival(
        "partitions and ZORDER: ",
        "PARTITIONED BY (match_date)",
        target(1),
        "ZORDER BY (player, clock_ms)");
  }

  private void rival(String label, String layout, String properties, String zorder)
      throws SQLException {
    appendDaily(layout, properties, zorder, label);
    card.note(label + "rewritten, MiB", bench.total("numRemovedBytes") / MEBIBYTE);
    bench.create("events", layout, properties, TrackingWorkload.EVENTS);
    bench.run("OPTIMIZE events " + zorder);
    card.note(label + "late_sprints, ms", bench.millis(TrackingWorkload.LATE_SPRINTS));
    card.note(label + "form, ms", bench.millis(TrackingWorkload.FORM));
    card.note(label + "top_speed, ms", bench.millis(TrackingWorkload.TOP_SPEED));
    card.note(label + "shots, ms", bench.millis(TrackingWorkload.SHOTS));
    card.note(label + "team, ms", bench.millis(TrackingWorkload.TEAM));
    card.note(label + "needle, ms", bench.millis(QueryCases.needleQuery(bench)));
  }

  /** This case's server has ten times the rows of {@code small}, and the same target and memory. */
  void scale(BenchServer small) throws SQLException {
    String target = small.workload().target(4);
    double base = small.loadAndOptimize(target).millis();
    bench.restart(BenchServer.MEMORY);
    double tenfold = bench.loadAndOptimize(target).millis();
    card.note("OPTIMIZE, ms", base);
    card.note("OPTIMIZE at ten times the rows, ms", tenfold);
    card.atMost("ratio", tenfold / base, 13);
    card.atMost("the server's peak memory, MiB", bench.peakMebibytes(), 4096);
  }
}
