package dev.tarn.storage.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.vectors.DeletedRows;
import io.delta.kernel.Scan;
import io.delta.kernel.Table;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.data.ScanStateRow;
import io.delta.kernel.internal.util.Utils;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reads by path with Kernel's own replay, checkpoint reader and deletion vectors. */
class KernelReadsOurTablesTest extends TableTestBase {
  private final Engine engine = DefaultEngine.create(new Configuration());

  @ParameterizedTest
  @CsvSource({
    "delta.columnMapping.mode, none",
    "delta.columnMapping.mode, name",
    "delta.enableInCommitTimestamps, true",
    "delta.checkpointPolicy, v2"
  })
  void kernelGetsTheSameRows(String key, String value) throws IOException {
    try (DeltaTables tables = new DeltaTables(clock)) {
      table = tables.open(folder.resolve("plain"));
      create(key, value);
      commit(table, t -> t.clusterBy(List.of(ID)));
      append(0, 4);
      DataFile replaced = append(5, 6);
      commit(table, t -> t.deleteRows(t.snapshot().files().get(0), DeletedRows.of(1)));
      assertThat(kernelIds()).containsExactlyInAnyOrder(0L, 2L, 3L, 4L, 5L, 6L);

      now = now.plus(Duration.ofDays(31));
      table.checkpoint();
      commit(table, t -> t.rearrange(List.of(replaced), List.of(file(5, 6))));
      commit(table, t -> t.deleteRows(t.snapshot().files().get(0), DeletedRows.of(3)));
      assertThat(table.log().commitFile(0)).doesNotExist();
      assertThat(kernelIds()).containsExactlyInAnyOrder(0L, 2L, 4L, 5L, 6L);
    }
  }

  private List<Long> kernelIds() throws IOException {
    Scan scan =
        Table.forPath(engine, table.location().toString())
            .getLatestSnapshot(engine)
            .getScanBuilder()
            .build();
    Row state = scan.getScanState(engine);
    List<Long> ids = new ArrayList<>();
    for (Row file : Utils.intoRows(scan.getScanFiles(engine)).toInMemoryList()) {
      var stored =
          engine
              .getParquetHandler()
              .readParquetFiles(
                  Utils.singletonCloseableIterator(InternalScanFileUtils.getAddFileStatus(file)),
                  ScanStateRow.getPhysicalDataReadSchema(state),
                  Optional.empty())
              .map(FileReadResult::getData);
      Utils.intoRows(Scan.transformPhysicalData(engine, state, file, stored))
          .toInMemoryList()
          .forEach(row -> ids.add(row.getLong(0)));
    }
    return ids;
  }
}
