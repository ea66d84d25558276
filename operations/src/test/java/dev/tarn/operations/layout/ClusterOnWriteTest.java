package dev.tarn.operations.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.table.DeltaTable;
import dev.tarn.storage.table.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterOnWriteTest extends LayoutFixture {
  @ParameterizedTest
  @ValueSource(strings = {"kept", "damaged", "missing"})
  void aBackfillArrivesClusteredWhateverTheStateOfTheTreeFile(String state) throws IOException {
    DeltaTable table = loaded(30_000, K);
    assertThat(table.latest().files()).allMatch(file -> file.clusteringProvider() == null);
    optimize(table);
    Path treeFile = table.location().resolve("_tarn/layout.json");
    assertThat(treeFile).content().startsWith("{\"version\":1");
    if (state.equals("damaged")) {
      Files.writeString(treeFile, "{\"version\":1,");
    } else if (state.equals("missing")) {
      Files.delete(treeFile);
    }
    Snapshot before = table.latest();

    append(table, 30_000, 40_000);
    Snapshot after = table.latest();
    assertThat(content(after)).isEqualTo(content(loaded(40_000).latest()));
    assertNearTarget(after);
    assertThat(shareRead(after, K, 333)).isLessThan(0.15);
    List<DataFile> routed =
        after.files().stream().filter(file -> !before.files().contains(file)).toList();
    // Each new file starts where a box of the tree starts, give or take a value that it lacks.
    for (DataFile file : routed) {
      int start = (Integer) after.statistics(file).range(K).min();
      assertThat(before.files())
          .anyMatch(old -> Math.abs((Integer) before.statistics(old).range(K).min() - start) <= 1);
    }
    assertThat(optimize(table).commits()).isZero();
    assertThat(treeFile).content().contains("\"tree\"");
  }

  @Test
  void aSmallWriteIsLeftToOptimize() {
    DeltaTable table = loaded(10_000, K);
    optimize(table);
    append(table, 10_000, 11_000);
    assertThat(table.latest().files())
        .filteredOn(file -> file.clusteringProvider() == null)
        .hasSize(1);
  }
}
