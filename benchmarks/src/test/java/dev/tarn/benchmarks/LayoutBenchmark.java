package dev.tarn.benchmarks;

import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * The clustering benchmark, which {@code benchmarks/layout} starts. A missed goal fails its case.
 */
class LayoutBenchmark {
  private static final TrackingWorkload BASE =
      new TrackingWorkload(Integer.getInteger("frames", TrackingWorkload.FULL_FRAMES));
  private static final TrackingWorkload TENFOLD = new TrackingWorkload(BASE.frames() * 10);

  private final Map<TrackingWorkload, BenchServer> servers = new HashMap<>();

  private Map<String, Scorecard.Case> cases() {
    Map<String, Scorecard.Case> cases = new LinkedHashMap<>();
    cases.put("load", card -> new LayoutCases(server(BASE), card).load());
    cases.put("separated", card -> new QueryCases(server(BASE), card, BASE).separated(5));
    cases.put("daily", card -> new LayoutCases(server(BASE), card).daily());
    cases.put("backfill", card -> new LayoutCases(server(BASE), card).backfill());
    cases.put(
        "shots",
        card -> {
          QueryCases queries = new QueryCases(server(BASE), card, BASE);
          queries.shots(1, BenchServer.MEMORY);
          queries.shotsMemory();
        });
    cases.put("needle", card -> new QueryCases(server(BASE), card, BASE).needle());
    cases.put("conversion", card -> new LayoutCases(server(BASE), card).conversion());
    cases.put("lifecycle", card -> new LifecycleCases(server(BASE), card).archiveAndExpire());
    cases.put("rivals", card -> new LayoutCases(server(BASE), card).rivals());
    cases.put("scale", card -> new LayoutCases(server(TENFOLD), card).scale(server(BASE)));
    cases.put("shots-x10", card -> new QueryCases(server(TENFOLD), card, BASE).shots(2, "1G"));
    cases.put("separated-x10", card -> new QueryCases(server(TENFOLD), card, BASE).separated(20));
    return cases;
  }

  private BenchServer server(TrackingWorkload workload) throws SQLException {
    if (!servers.containsKey(workload)) {
      servers.put(workload, new BenchServer(workload));
    }
    return servers.get(workload);
  }

  @TestFactory
  Stream<DynamicTest> measure() throws IOException {
    return Scorecard.report("layout.md", BASE, cases());
  }

  @AfterEach
  void stop() throws Exception {
    for (BenchServer server : servers.values()) {
      server.close();
    }
  }
}
