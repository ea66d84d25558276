package dev.tarn.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The benchmark of predictive optimization, which {@code benchmarks/auto} starts. */
class AutoBenchmark {
  private static final TrackingWorkload WORKLOAD =
      new TrackingWorkload(Integer.getInteger("frames", TrackingWorkload.FULL_FRAMES));

  private @Nullable BenchServer server;

  @TestFactory
  Stream<DynamicTest> measure() throws IOException, SQLException {
    BenchServer bench = new BenchServer(WORKLOAD);
    server = bench;
    bench.run("ALTER TABLE source DISABLE PREDICTIVE OPTIMIZATION");
    Map<String, Scorecard.Case> cases = new LinkedHashMap<>();
    cases.put("shift", card -> new KeyCases(bench, card).shift());
    cases.put("dry-run", card -> new KeyCases(bench, card).dryRun());
    cases.put("alternate", card -> new KeyCases(bench, card).alternate());
    String flights = System.getProperty("flights", "");
    if (!flights.isEmpty()) {
      cases.put("flights", card -> new KeyCases(bench, card).flights(Path.of(flights)));
    }
    return Scorecard.report("auto.md", WORKLOAD, cases);
  }

  @AfterEach
  void stop() throws Exception {
    if (server != null) {
      server.close();
    }
  }
}
