package dev.tarn.storage.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.model.types.ValueOrder;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.kernel.DeltaKernel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Opens tables that other engines wrote, from the folder that {@code -Dtarn.shared} names. */
@EnabledIfSystemProperty(named = "tarn.shared", matches = ".+")
class SharedTablesTest {
  @TestFactory
  Stream<DynamicTest> eachHasTheRowsThatSparkReads() throws IOException {
    Path folder = Path.of(System.getProperty("tarn.shared"), "delta-tables");
    return Files.readAllLines(folder.resolve("rows.tsv")).stream()
        .map(line -> line.split("\t"))
        .map(
            cells ->
                DynamicTest.dynamicTest(cells[0], () -> check(folder.resolve(cells[0]), cells[1])));
  }

  private static void check(Path location, String expected) {
    try (DeltaTables tables = new DeltaTables(Clock.systemUTC())) {
      DeltaTable table = tables.open(location);
      if (expected.equals("refused")) {
        assertThatThrownBy(table::latest).isInstanceOf(TarnException.class);
        return;
      }
      Snapshot snapshot = table.latest();
      long rows = 0;
      for (DataFile file : snapshot.files()) {
        long live =
            DeltaKernel.countRows(snapshot.locate(file)) - snapshot.deletedRows(file).count();
        assertThat(file.liveRows().orElse(live)).isEqualTo(live);
        for (ColumnPath column : snapshot.metadata().fieldsByPath().keySet()) {
          ColumnRange range = snapshot.statistics(file).range(column);
          if (range.min() != null && range.max() != null) {
            assertThat(ValueOrder.compare(range.min(), range.max())).isNotPositive();
          }
        }
        rows += live;
      }
      assertThat(rows).isEqualTo(Long.parseLong(expected));
      assertThat(table.history(Long.MAX_VALUE)).hasSameSizeAs(table.log().commits());
    }
  }
}
