package dev.tarn.operations.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.operations.access.Access;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.context.TestLakehouse;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackgroundExecutorTest {
  private static final Duration FOR_EVER = Duration.ofDays(1);
  private static final String THREADS = "SELECT CAST(current_setting('threads') AS BIGINT)";

  @Test
  void itHasThreadsOfItsOwnAndYieldsToStatementsButNotForEver(@TempDir Path folder) {
    try (TestLakehouse test = new TestLakehouse(folder);
        BackgroundExecutor executor =
            new BackgroundExecutor(
                folder.resolve("background"),
                test.lakehouse().settings(),
                test.lakehouse().foreground());
        OperationContext background =
            test.lakehouse().inBackground(executor).begin(Access.SYSTEM)) {
      Foreground foreground = test.lakehouse().foreground();
      assertThat(folder.resolve("background")).doesNotExist();
      try (OperationContext statement = test.begin()) {
        Cancellation cancelled = new Cancellation();
        cancelled.cancel("Still waiting.");
        assertThatThrownBy(() -> foreground.awaitLull(FOR_EVER, cancelled))
            .hasMessageContaining("Still waiting.");
        assertThat(statement.execution().fetchLong(THREADS)).isEqualTo(2);
        assertThat(background.execution().fetchLong(THREADS)).isEqualTo(1);
      }
      // It returns, though the background's own context is still open.
      foreground.awaitLull(FOR_EVER, new Cancellation());
    }
  }
}
