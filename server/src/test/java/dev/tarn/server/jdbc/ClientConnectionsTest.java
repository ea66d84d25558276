package dev.tarn.server.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.sql.testing.TestEngine;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Our driver's calls on a real engine, for two users, with a clock that the test moves. */
class ClientConnectionsTest {
  private record Settings(
      Duration connectionIdleTimeout,
      Duration resultIdleTimeout,
      int maxConnections,
      int maxResultsPerConnection,
      int maxResults,
      int maxRunningStatements)
      implements JdbcSettings {}

  private static final AtomicReference<Instant> NOW =
      new AtomicReference<>(Instant.parse("2026-01-01T00:00:00Z"));

  private static TestEngine engine;
  private ClientConnections connections;

  @BeforeAll
  static void startEngine(@TempDir Path folder) {
    InstantSource time = NOW::get;
    engine = new TestEngine(folder, time.withZone(ZoneOffset.UTC));
  }

  @AfterAll
  static void stopEngine() {
    engine.close();
  }

  @BeforeEach
  void start() {
    connections =
        new ClientConnections(
            engine.engine(), new Settings(Duration.ofHours(2), Duration.ofMinutes(10), 2, 2, 3, 1));
  }

  @AfterEach
  void stop() {
    connections.stop();
  }

  @Test
  void aConnectionIsOnlyItsOwners() {
    Object id = open();
    assertThat(call("other", "state", Map.of("connection", id))).containsEntry("sqlState", "08003");
    call("other", "close", Map.of("connection", id));
    assertThat(call("admin", "state", Map.of("connection", id))).containsEntry("schema", "default");
  }

  @Test
  void anUnreadResultExpiresAndThenItsIdleConnection() {
    Object id = open();
    assertThat(query(id, 1)).containsEntry("done", false);
    pass(Duration.ofMinutes(9));
    assertThat(fetch(id, 1)).containsEntry("rowCount", 1);
    pass(Duration.ofMinutes(9));
    assertThat(fetch(id, 2)).containsEntry("rowCount", 1);
    pass(Duration.ofMinutes(11));
    assertThat(fetch(id, 3)).containsEntry("errorClass", "RESULT_NOT_FOUND");

    pass(Duration.ofMinutes(119));
    assertThat(call("admin", "state", Map.of("connection", id))).containsKey("schema");
    pass(Duration.ofMinutes(121));
    assertThat(query(id, 2)).containsEntry("errorClass", "CONNECTION_NOT_FOUND");
  }

  @Test
  void whatIsPastALimitIsRefusedUntilThereIsRoom() {
    assertThat(call("admin", "open", Map.of("path", List.of("nowhere"))))
        .containsEntry("errorClass", "CATALOG_NOT_FOUND");
    Object first = open();
    Object second = open();
    assertThat(call("admin", "open", Map.of())).containsEntry("errorClass", "TOO_MANY_CONNECTIONS");

    query(first, 1);
    query(first, 2);
    assertThat(query(first, 3).get("message")).asString().contains("A connection may have 2");
    query(second, 1);
    assertThat(query(second, 2).get("message")).asString().contains("limit of 3 results");
    call("admin", "close", Map.of("connection", first));
    assertThat(query(second, 3)).containsEntry("rowCount", 1);

    Executions third = connections.get("admin", (String) open()).executions();
    Object whileAnotherRuns =
        third.start(
            1, new ResultLimits(0, 0, Duration.ZERO), running -> query(second, 4).get("message"));
    assertThat(whileAnotherRuns).asString().contains("limit of 1 statements");
  }

  @Test
  void aRequestNestedTooDeeplyIsRefused() {
    byte[] lists = HexFormat.of().parseHex("1101".repeat(100_000));
    assertThatThrownBy(() -> ValueDecoder.decode(lists)).hasMessageStartingWith("[LIMIT_EXCEEDED]");
  }

  private Object open() {
    return Objects.requireNonNull(call("admin", "open", Map.of()).get("connection"));
  }

  private Map<Object, Object> query(Object id, int execution) {
    return call(
        "admin",
        "execute",
        Map.of(
            "connection",
            id,
            "execution",
            execution,
            "sql",
            "SELECT * FROM range(9)",
            "fetchSize",
            1));
  }

  private Map<Object, Object> fetch(Object id, int offset) {
    return call("admin", "fetch", Map.of("connection", id, "execution", 1, "offset", offset));
  }

  private void pass(Duration time) {
    NOW.updateAndGet(now -> now.plus(time));
    connections.expireIdle();
  }

  private Map<Object, Object> call(String user, String call, Map<String, Object> request) {
    byte[] reply =
        new TarnCalls(connections, user, cancellation -> {})
            .answer(call, ValueEncoder.encode(request));
    return new HashMap<>(Request.decode(reply).fields());
  }
}
