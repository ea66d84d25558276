package dev.tarn.operations.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.operations.access.Access;
import dev.tarn.operations.context.Caller;
import dev.tarn.operations.context.ExpressionCompiler;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.context.TestLakehouse;
import dev.tarn.operations.executor.Cancellation;
import dev.tarn.storage.table.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Scans tables that other engines wrote, from the folder that {@code -Dtarn.shared} names. */
@EnabledIfSystemProperty(named = "tarn.shared", matches = ".+")
class SharedTablesScanTest {
  @TempDir static Path folder;
  private static TestLakehouse house;

  @BeforeAll
  static void start() {
    house = new TestLakehouse(folder);
  }

  @AfterAll
  static void stop() {
    house.close();
  }

  static Stream<String> tables() throws IOException {
    return Files.readAllLines(shared().resolve("rows.tsv")).stream()
        .filter(line -> !line.endsWith("refused"));
  }

  private static Path shared() {
    return Path.of(System.getProperty("tarn.shared"), "delta-tables");
  }

  @ParameterizedTest
  @MethodSource("tables")
  void everyValueIsAsKernelReadsItInAnyZone(String line) throws IOException {
    String[] cells = line.split("\t");
    Snapshot snapshot = house.lakehouse().tables().open(shared().resolve(cells[0])).latest();
    List<String> expected = KernelReader.read(snapshot);
    assertThat(expected).as(cells[0]).hasSize(Integer.parseInt(cells[1]));
    for (ZoneId zone : List.of(ZoneOffset.UTC, ZoneId.of("America/Denver"))) {
      Caller caller = new Caller(Access.ADMIN, zone, Map.of());
      try (OperationContext context =
          house.lakehouse().begin(caller, new Cancellation(), ExpressionCompiler.NONE)) {
        assertThat(context.execution().fetch(TableScanSql.of(context, snapshot, snapshot.files())))
            .as("%s in %s", cells[0], zone)
            .map(KernelReader::text)
            .containsExactlyInAnyOrderElementsOf(expected);
      }
    }
  }
}
