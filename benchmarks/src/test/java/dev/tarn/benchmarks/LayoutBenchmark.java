package dev.tarn.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.system.TarnServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * The clustering benchmark, which {@code benchmarks/layout} starts. A missed goal fails its case.
 */
class LayoutBenchmark {
  private static final Path REPORT = TarnServer.HOME.resolve("benchmarks/target/layout.md");
  private static final TrackingWorkload BASE =
      new TrackingWorkload(Integer.getInteger("frames", TrackingWorkload.FULL_FRAMES));
  private static final TrackingWorkload TENFOLD = new TrackingWorkload(BASE.frames() * 10);

  /** With the heap and the JVM's own needs, the process then stays within 4 GiB. */
  private static final String MEMORY = "2560M";

  private interface Case {
    void run(Scorecard card) throws Exception;
  }

  private final Map<List<Object>, BenchServer> servers = new HashMap<>();

  private Map<String, Case> cases() {
    Map<String, Case> cases = new LinkedHashMap<>();
    cases.put("load", card -> new LayoutCases(server(BASE, MEMORY), card).load());
    cases.put("separated", card -> new QueryCases(server(BASE, MEMORY), card, BASE).separated(5));
    cases.put("daily", card -> new LayoutCases(server(BASE, MEMORY), card).daily());
    cases.put("backfill", card -> new LayoutCases(server(BASE, MEMORY), card).backfill());
    cases.put(
        "shots",
        card -> {
          QueryCases queries = new QueryCases(server(BASE, MEMORY), card, BASE);
          queries.shots(1);
          queries.shotsMemory();
        });
    cases.put("needle", card -> new QueryCases(server(BASE, MEMORY), card, BASE).needle());
    cases.put("conversion", card -> new LayoutCases(server(BASE, MEMORY), card).conversion());
    cases.put("rivals", card -> new LayoutCases(server(BASE, MEMORY), card).rivals());
    cases.put(
        "scale",
        card -> new LayoutCases(server(TENFOLD, MEMORY), card).scale(server(BASE, MEMORY)));
    cases.put(
        "separated-x10", card -> new QueryCases(server(TENFOLD, MEMORY), card, BASE).separated(20));
    cases.put("shots-x10", card -> new QueryCases(server(TENFOLD, "1G"), card, BASE).shots(2));
    return cases;
  }

  private BenchServer server(TrackingWorkload workload, String memory) throws SQLException {
    List<Object> key = List.of(workload, memory);
    if (!servers.containsKey(key)) {
      servers.put(key, new BenchServer(workload, memory));
    }
    return servers.get(key);
  }

  @TestFactory
  Stream<DynamicTest> measure() throws IOException {
    Map<String, Case> cases = cases();
    String asked = System.getProperty("cases", "all");
    List<String> chosen =
        asked.equals("all") ? List.copyOf(cases.keySet()) : List.of(asked.split(","));
    assertThat(chosen).as("the cases asked for").isSubsetOf(cases.keySet());
    Files.writeString(
        REPORT,
        "%,d rows on %d cores.%n%n%s"
            .formatted(BASE.rows(), Runtime.getRuntime().availableProcessors(), Scorecard.HEADER));
    return chosen.stream()
        .map(name -> DynamicTest.dynamicTest(name, () -> run(name, cases.get(name))));
  }

  private static void run(String name, Case chosen) throws Exception {
    Scorecard card = new Scorecard(name);
    try {
      chosen.run(card);
    } finally {
      Files.writeString(REPORT, card.rows(), StandardOpenOption.APPEND);
    }
    assertThat(card.misses()).as(name).isEmpty();
  }

  @AfterEach
  void stop() throws Exception {
    for (BenchServer server : servers.values()) {
      server.close();
    }
  }
}
