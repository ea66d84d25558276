package dev.tarn.sql.functions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.operations.executor.Cancellation;
import dev.tarn.operations.executor.DuckDbExecutor;
import dev.tarn.operations.executor.Execution;
import dev.tarn.operations.executor.ExecutorSettings;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Every probe gives the value, type or error class that Spark gave. */
class SparkAnswersTest {
  private static DuckDbExecutor executor;

  @BeforeAll
  static void start(@TempDir Path spill) {
    executor = DuckDbExecutor.open(spill, new ExecutorSettings(512L << 20, 1));
  }

  @AfterAll
  static void stop() {
    executor.close();
  }

  @TestFactory
  Stream<DynamicTest> onColumns() {
    return tests(false);
  }

  @TestFactory
  Stream<DynamicTest> onConstants() {
    return tests(true);
  }

  private static Stream<DynamicTest> tests(boolean inline) {
    return ProbeFile.all(Path.of("")).stream()
        .map(
            file ->
                DynamicTest.dynamicTest(
                    file.path().getFileName().toString(),
                    () -> {
                      // No function may depend on the executor's own zone, so it is one that no
                      // probe uses.
                      try (Execution execution =
                          executor.begin(ZoneId.of("Asia/Kathmandu"), new Cancellation())) {
                        assertThat(
                                String.join(
                                    "\n", file.differences(new DirectEngine(execution, inline))))
                            .isEmpty();
                      }
                    }));
  }
}
