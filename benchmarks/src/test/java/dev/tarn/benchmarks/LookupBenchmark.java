package dev.tarn.benchmarks;

import static dev.tarn.system.Rest.UC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.system.Jdbc;
import dev.tarn.system.Rest;
import dev.tarn.system.TarnServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Table look-ups over REST by a user whose rights come through nested groups. */
class LookupBenchmark {
  private static final int TABLES = Integer.getInteger("tables", 10_000);
  private static final Duration PERIOD = Duration.ofSeconds(Integer.getInteger("seconds", 20));
  private static final int CLIENTS = 32;
  private static final int PAGE = 100;
  private static final int LISTINGS = 500;
  private static final String COLUMNS =
      IntStream.range(0, 10)
          .mapToObj(n -> "{\"name\":\"c%d\",\"type_text\":\"bigint\"}".formatted(n))
          .collect(Collectors.joining(","));

  private final ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
  private TarnServer server;
  private String token;

  @Test
  void meetsItsGoals() throws Exception {
    System.setProperty("http.maxConnections", Integer.toString(CLIENTS));
    // The tests' servers do without the optimising compiler; these options come last and win.
    Map<String, String> environment =
        Map.of("_JAVA_OPTIONS", "-XX:TieredStopAtLevel=4 -XX:-UseSerialGC -XX:+UseG1GC");
    Scorecard card = new Scorecard(TABLES + " tables");
    try (TarnServer started = TarnServer.start(TarnServer.newFolder(), environment)) {
      server = started;
      token = createReader();
      createTables(0, TABLES / 10);
      // A cold server would give the small catalog a time that is easy to match.
      lookUp(TABLES / 10);
      pageMillis(0);
      double smallPage = pageMillis(0);
      createTables(TABLES / 10, TABLES);

      lookUp(TABLES);
      Duration cpuBefore = serverCpu();
      long[] nanos = lookUp(TABLES);
      Duration cpu = serverCpu().minus(cpuBefore);
      card.atLeast("look-ups a second", nanos.length / (double) PERIOD.toSeconds(), 3000);
      card.note("median, ms", millisAt(nanos, 0.5));
      card.atMost("p99, ms", millisAt(nanos, 0.99), 25);

      card.note("server CPU for each, ms", cpu.toMillis() / (double) nanos.length);

      card.note("a page of 100 at a tenth of the tables, ms", smallPage);
      card.atMost("the first page, ms", pageMillis(0), 1.5 * smallPage);
      card.atMost("the last page, ms", pageMillis(TABLES / PAGE - 1), 1.5 * smallPage);
    } finally {
      clients.shutdown();
    }
    Files.writeString(
        TarnServer.HOME.resolve("benchmarks/target/lookups.md"), Scorecard.HEADER + card.rows());
    assertThat(card.misses()).isEmpty();
  }

  private Duration serverCpu() {
    return ProcessHandle.of(server.pid()).flatMap(it -> it.info().totalCpuDuration()).orElseThrow();
  }

  private String createReader() throws SQLException {
    try (Connection sql = server.connect()) {
      Jdbc.run(
          sql,
          "CREATE USER reader",
          "CREATE GROUP team",
          "CREATE GROUP staff",
          "ALTER GROUP team ADD USER reader",
          "ALTER GROUP staff ADD GROUP team",
          "GRANT USE CATALOG ON CATALOG main TO staff",
          "GRANT USE SCHEMA, SELECT ON SCHEMA main.default TO staff");
      return Jdbc.row(sql, "CREATE TOKEN FOR reader").split("\\|")[0];
    }
  }

  private void createTables(int from, int to) throws Exception {
    String body =
        "{\"catalog_name\":\"main\",\"schema_name\":\"default\",\"name\":\"t%d\",\"columns\":[%s]}";
    Rest admin = server.rest();
    List<Callable<Rest.Reply>> requests = new ArrayList<>();
    for (int n = from; n < to; n++) {
      String table = body.formatted(n, COLUMNS);
      requests.add(() -> admin.post(UC + "/tables", table));
    }
    for (Future<Rest.Reply> reply : clients.invokeAll(requests)) {
      reply.get().succeeded();
    }
  }

  /** The time of each look-up that the clients made in one period, in rising order. */
  private long[] lookUp(int tables) throws Exception {
    long end = System.nanoTime() + PERIOD.toNanos();
    Callable<LongStream> client =
        () -> {
          LongStream.Builder times = LongStream.builder();
          while (System.nanoTime() < end) {
            String name = "main.default.t" + ThreadLocalRandom.current().nextInt(tables);
            times.add(timedGet("/tables/" + name, '"' + name + '"'));
          }
          return times.build();
        };
    LongStream all = LongStream.empty();
    for (Future<LongStream> times : clients.invokeAll(Collections.nCopies(CLIENTS, client))) {
      all = LongStream.concat(all, times.get());
    }
    return all.sorted().toArray();
  }

  /** The median, after as many listings again to warm up. */
  private double pageMillis(int page) throws IOException {
    String first = "/tables?catalog_name=main&schema_name=default&max_results=" + PAGE;
    String path = first;
    for (int i = 0; i < page; i++) {
      path = first + "&page_token=" + server.rest().get(UC + path).text("next_page_token");
    }
    long[] nanos = new long[2 * LISTINGS];
    for (int i = 0; i < nanos.length; i++) {
      nanos[i] = timedGet(path, "\"c9\"");
    }
    return millisAt(Arrays.stream(nanos).skip(LISTINGS).sorted().toArray(), 0.5);
  }

  /** This client costs less than the JDK's newer one, and it shares its cores with the server. */
  private long timedGet(String path, String expected) throws IOException {
    long start = System.nanoTime();
    URI address = URI.create("http://127.0.0.1:" + server.port() + UC + path);
    HttpURLConnection request = (HttpURLConnection) address.toURL().openConnection();
    request.setRequestProperty("Authorization", "Bearer " + token);
    request.setRequestProperty("Accept", "application/json");
    try (InputStream reply = request.getInputStream()) {
      String body = new String(reply.readAllBytes(), StandardCharsets.UTF_8);
      long nanos = System.nanoTime() - start;
      if (!body.contains(expected)) {
        throw new AssertionError(path + " gave " + body);
      }
      return nanos;
    }
  }

  private static double millisAt(long[] sortedNanos, double share) {
    return sortedNanos[(int) (sortedNanos.length * share)] / 1e6;
  }
}
