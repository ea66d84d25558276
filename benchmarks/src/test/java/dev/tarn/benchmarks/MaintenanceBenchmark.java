package dev.tarn.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * What background maintenance does to a selective query, which {@code benchmarks/maintenance}
 * starts. One client queries a clustered table without pause, while the loop clusters a copy.
 */
class MaintenanceBenchmark {
  private static final TrackingWorkload WORKLOAD =
      new TrackingWorkload(Integer.getInteger("frames", TrackingWorkload.FULL_FRAMES));
  private static final int WARM_UP_QUERIES = 600;
  private static final int IDLE_QUERIES = 300;
  private static final int QUERIES_BETWEEN_LOOKS = 50;
  private static final Duration PATIENCE = Duration.ofMinutes(15);

  private record Timed(long startMillis, double millis) {}

  private int asked;

  @TestFactory
  Stream<DynamicTest> measure() throws IOException {
    return Scorecard.report("maintenance.md", WORKLOAD, Map.of("p95", this::selectiveQuery));
  }

  private void selectiveQuery(Scorecard card) throws Exception {
    Map<String, String> environment =
        Map.of(
            "TARN_MEMORY_LIMIT",
            BenchServer.MEMORY,
            "_JAVA_OPTIONS",
            "-XX:TieredStopAtLevel=4 -Xmx640m");
    try (UnattendedServer server = new UnattendedServer(environment)) {
      String layout = TrackingWorkload.KEYS + " TBLPROPERTIES (" + WORKLOAD.target(4) + ") AS ";
      server.run(
          "CREATE QUIET WINDOW setup FROM '00:00' TO '00:00'",
          "CREATE TABLE matches AS " + TrackingWorkload.MATCHES,
          "CREATE TABLE loaded " + layout + WORKLOAD.readings(),
          "CREATE TABLE tracking " + layout + "SELECT * FROM loaded",
          "OPTIMIZE tracking");
      query(server, "loaded", 30);
      query(server, "tracking", WARM_UP_QUERIES);
      // Idle means idle: the loop does not even evaluate.
      server.run("ALTER CATALOG main DISABLE PREDICTIVE OPTIMIZATION", "DROP QUIET WINDOW setup");
      List<Timed> idle = query(server, "tracking", IDLE_QUERIES);

      server.run("ALTER TABLE loaded ENABLE PREDICTIVE OPTIMIZATION");
      List<Timed> all = new ArrayList<>();
      long deadline = System.nanoTime() + PATIENCE.toNanos();
      List<String> ended = List.of();
      while (ended.isEmpty()) {
        assertThat(System.nanoTime()).as("the loop clusters the table").isLessThan(deadline);
        all.addAll(query(server, "tracking", QUERIES_BETWEEN_LOOKS));
        ended =
            server.rows(
                "SELECT unix_millis(start_time), unix_millis(end_time), measured_cost_bytes FROM "
                    + UnattendedServer.HISTORY
                    + " WHERE operation_type = 'CLUSTERING' AND operation_status = 'SUCCESSFUL'");
      }
      long[] action = Stream.of(ended.get(0).split("\\|")).mapToLong(Long::parseLong).toArray();
      List<Timed> during =
          all.stream()
              .filter(each -> each.startMillis() >= action[0] && each.startMillis() <= action[1])
              .toList();
      card.note("Seconds of clustering in the background", (action[1] - action[0]) / 1000.0);
      card.note("MiB that it rewrote", action[2] / 1048576.0);
      card.note("Queries meanwhile", during.size());
      card.note("Median when idle, ms", percentile(idle, 50));
      card.note("Median meanwhile, ms", percentile(during, 50));
      card.note("p95 when idle, ms", percentile(idle, 95));
      card.note("p95 meanwhile, ms", percentile(during, 95));
      card.atMost(
          "p95 meanwhile over p95 when idle", percentile(during, 95) / percentile(idle, 95), 2);
    }
  }

  private List<Timed> query(UnattendedServer server, String table, int times) throws SQLException {
    List<Timed> timed = new ArrayList<>();
    for (int i = 0; i < times; i++) {
      String sql =
          TrackingWorkload.LATE_SPRINTS
              .replace("tracking", table)
              .replace("0417", "%04d".formatted(asked++ * 37 % 1100));
      long startMillis = System.currentTimeMillis();
      long start = System.nanoTime();
      server.rows(sql);
      timed.add(new Timed(startMillis, (System.nanoTime() - start) / 1e6));
    }
    return timed;
  }

  private static double percentile(List<Timed> timed, int percent) {
    return timed.stream()
        .mapToDouble(Timed::millis)
        .sorted()
        .toArray()[(timed.size() - 1) * percent / 100];
  }
}
