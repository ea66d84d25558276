package dev.tarn.sql.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.operations.executor.Cancellation;
import dev.tarn.sql.testing.TestEngine;
import dev.tarn.sql.testing.TestSession;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QueryHistoryTest {
  @TempDir Path folder;

  @Test
  void everyWayOfEndingIsRecordedOnce() {
    try (TestEngine engine = new TestEngine(folder)) {
      TestSession session = engine.session();
      session.run("SELECT 'done' FROM range(3)");
      assertThatThrownBy(() -> session.run("SELEC 1")).hasMessageContaining("PARSE_SYNTAX_ERROR");
      assertThatThrownBy(() -> session.run("SELECT 1 / id FROM range(1)"))
          .hasMessageContaining("DIVIDE_BY_ZERO");
      try (Result half = session.session().execute("SELECT 'half' FROM range(1000000)")) {
        half.rows().next();
      }
      Cancellation cancellation = new Cancellation();
      try (Result result =
          session
              .session()
              .prepare("SELECT 'stop' FROM range(1000000)")
              .execute(List.of(), cancellation)) {
        cancellation.cancel();
        assertThatThrownBy(() -> result.rows().next()).hasMessageContaining("QUERY_CANCELED");
      }

      assertThat(
              session.lines(
                  "SELECT statement_text, executed_by, execution_status, produced_rows FROM system.query.history"))
          .containsExactlyInAnyOrder(
              "SELECT 'done' FROM range(3)|admin|FINISHED|3",
              "SELEC 1|admin|FAILED|0",
              "SELECT 1 / id FROM range(1)|admin|FAILED|0",
              "SELECT 'half' FROM range(1000000)|admin|FINISHED|1",
              "SELECT 'stop' FROM range(1000000)|admin|CANCELED|0");
    }
  }
}
