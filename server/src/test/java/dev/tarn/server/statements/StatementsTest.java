package dev.tarn.server.statements;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.server.statements.StatementReply.State;
import dev.tarn.sql.testing.TestEngine;
import io.quarkus.runtime.configuration.MemorySize;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatementsTest {
  private static final String ENDLESS =
      "SELECT max(a.id * b.id % 7) FROM range(1000000000) a, range(1000000) b";
  private static final AtomicReference<Instant> NOW = new AtomicReference<>(Instant.now());
  private static TestEngine engine;

  private record Settings(int maxRunning, int maxOpenPerUser, MemorySize resultMemory)
      implements StatementSettings {}

  private final Statements statements =
      new Statements(engine.engine(), new Settings(1, 2, new MemorySize(BigInteger.valueOf(250))));

  @BeforeAll
  static void start(@TempDir Path folder) {
    InstantSource time = NOW::get;
    engine = new TestEngine(folder, time.withZone(ZoneOffset.UTC));
  }

  @AfterAll
  static void stop() {
    engine.close();
  }

  @AfterEach
  void stopStatements() {
    statements.stop();
  }

  @Test
  void resultLastsAnHourAndIsItsSendersAlone() {
    String id = ended(submit("SELECT 1")).id().toString();

    assertThatThrownBy(() -> statements.find("other", id)).hasMessageContaining("NOT_FOUND");
    NOW.updateAndGet(now -> now.plus(Duration.ofMinutes(59)));
    assertThat(statements.find("admin", id).chunk(0).dataArray()).isEqualTo("[[\"1\"]]");
    NOW.updateAndGet(now -> now.plus(Duration.ofMinutes(2)));
    assertThat(state(statements.find("admin", id))).isEqualTo(State.CLOSED);
  }

  @Test
  void aNamesakeOfADroppedSenderGetsNoResult() {
    engine.sessionAs("twice");
    String id = ended(submit("twice", "SELECT 1")).id().toString();
    assertThat(state(statements.find("twice", id))).isEqualTo(State.SUCCEEDED);

    NOW.updateAndGet(now -> now.plusSeconds(1));
    engine.session().run("DROP USER twice", "CREATE USER twice");
    assertThatThrownBy(() -> statements.find("twice", id)).hasMessageContaining("NOT_FOUND");
  }

  @Test
  void oldestResultGoesWhenMemoryIsShort() {
    List<SubmittedStatement> large =
        Stream.generate(() -> ended(submit("SELECT repeat('x', 100)"))).limit(3).toList();
    // The one worker tidies up after a statement before it starts the next.
    ended(submit("SELECT 1"));

    assertThat(large)
        .map(StatementsTest::state)
        .containsExactly(State.CLOSED, State.SUCCEEDED, State.SUCCEEDED);
  }

  @Test
  void queueIsBoundedAndAWaitingStatementIsCancelledAtOnce() {
    SubmittedStatement running = submit(ENDLESS);
    SubmittedStatement waiting = submit("CREATE SCHEMA never");

    assertThatThrownBy(() -> submit("SELECT 1")).hasMessageContaining("TOO_MANY_STATEMENTS");
    assertThat(state(waiting)).isEqualTo(State.PENDING);
    statements.cancel(waiting);
    assertThat(state(waiting)).isEqualTo(State.CANCELED);
    statements.cancel(running);
    assertThat(state(ended(running))).isEqualTo(State.CANCELED);
    assertThat(ended(submit("SHOW SCHEMAS LIKE 'never'")).chunk(0).dataArray()).isEqualTo("[]");
  }

  @Test
  void tokenIsGivenOnce() {
    SubmittedStatement made = ended(submit("CREATE TOKEN FOR admin"));
    SubmittedStatement query = ended(submit("SELECT 1 AS token"));

    assertThat(List.of(state(made), state(query))).containsOnly(State.SUCCEEDED);
    assertThat(made.reply().result()).isNull();
    assertThat(query.reply().result()).isNotNull();
  }

  private SubmittedStatement submit(String sql) {
    return submit("admin", sql);
  }

  private SubmittedStatement submit(String user, String sql) {
    return statements.submit(
        user,
        new StatementRequest.Job(
            sql, Map.of(), null, null, new InlineResult.Limits(Long.MAX_VALUE, Long.MAX_VALUE)));
  }

  private static SubmittedStatement ended(SubmittedStatement statement) {
    return statement.endOr(Duration.ofMinutes(5)).toCompletableFuture().join();
  }

  private static State state(SubmittedStatement statement) {
    return statement.reply().status().state();
  }
}
