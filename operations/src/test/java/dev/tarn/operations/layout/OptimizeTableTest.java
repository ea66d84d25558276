package dev.tarn.operations.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Access;
import dev.tarn.policies.layout.CutTree;
import dev.tarn.policies.layout.Generation;
import dev.tarn.policies.layout.Placement;
import dev.tarn.storage.actions.Action;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.schema.ColumnMapping;
import dev.tarn.storage.statistics.StoredStatistics;
import dev.tarn.storage.table.CommitDescription;
import dev.tarn.storage.table.DeltaTable;
import dev.tarn.storage.table.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class OptimizeTableTest extends LayoutFixture {
  private static final Map<String, String> SMALL_BATCHES =
      Map.of(BatchedRewrite.BATCH_SIZE, "256kb");

  @Test
  void clustersIntoSortedFilesNearTheTargetAndThenHasNothingToDo() {
    DeltaTable table = loaded(60_000, K, S);
    Snapshot before = table.latest();
    assertThat(optimize(table).commits()).isEqualTo(1);
    Snapshot after = table.latest();

    assertThat(content(after)).isEqualTo(content(before));
    assertNearTarget(after);
    assertThat(after.files()).allMatch(file -> "tarn".equals(file.clusteringProvider()));
    assertThat(shareRead(before, K, 500)).isEqualTo(1.0);
    assertThat(shareRead(after, K, 500)).isLessThan(0.3);
    assertThat(shareRead(after, S, "s500")).isLessThan(0.3);
    assertThat(fetch(after, after.files().subList(0, 1), "SELECT CAST(c1 AS BIGINT) FROM (%s)", 1))
        .extracting(row -> (Long) row.get(0))
        .isSorted();
    assertThat(table.log().readCommit(after.version()))
        .noneMatch(action -> action instanceof Action.AddFile add && add.dataChange());
    assertThat(table.location().toFile().list((folder, name) -> name.endsWith(".parquet")))
        .hasSize(before.files().size() + after.files().size());

    optimize(table);
    optimize(table, new OptimizeTable.Request(true, null, List.of()), Map.of());
    assertThat(table.latest().version()).isEqualTo(after.version());

    append(table, 60_000, 60_600);
    assertThat(optimize(table).removed()).hasSize(1);
    assertThat(table.latest().files()).containsAll(after.files());
  }

  @Test
  void aRewriteLargerThanABatchGivesOneTreeAndEveryCommitHoldsAllRows() {
    DeltaTable table = loaded(60_000, K, S);
    Snapshot before = table.latest();
    assertThat(optimize(table, OptimizeTable.Request.INCREMENTAL, SMALL_BATCHES).commits())
        .isGreaterThan(6);
    Snapshot after = table.latest();
    for (long version = before.version() + 1; version <= after.version(); version++) {
      assertThat(content(table.atVersion(version))).isEqualTo(content(before));
    }
    assertThat(
            after.files().stream()
                .map(file -> Placement.fromTags(file.tags()).generation())
                .distinct())
        .hasSize(1);
    assertNearTarget(after);
    assertThat(shareRead(after, K, 500)).isLessThan(0.3);
    assertThat(optimize(table).commits()).isZero();
  }

  @Test
  void theNextRunFinishesWhatACrashLeft() throws IOException {
    DeltaTable table = loaded(60_000, K, S);
    Snapshot before = table.latest();
    optimize(table, OptimizeTable.Request.INCREMENTAL, SMALL_BATCHES);
    Path copy =
        Files.createDirectories(table.location().resolveSibling("crashed/_delta_log")).getParent();
    for (long version = 0; version <= before.version() + 2; version++) {
      Path commit = table.log().commitFile(version);
      Files.copy(commit, copy.resolve(table.location().relativize(commit)));
    }
    for (DataFile file : table.atVersion(before.version() + 2).files()) {
      Files.copy(table.location().resolve(file.path()), copy.resolve(file.path()));
    }
    DeltaTable crashed = lake.lakehouse().tables().open(copy);
    optimize(crashed);
    assertThat(content(crashed.latest())).isEqualTo(content(before));
    assertNearTarget(crashed.latest());
    assertThat(shareRead(crashed.latest(), K, 500)).isLessThan(0.4);
  }

  @Test
  void appliesDeletionVectorsAndNamesThemInItsRemoves() {
    DeltaTable table = loaded(10_000, K);
    optimize(table);
    delete(table, "c0 % 100 = 0");
    assertThat(optimize(table).commits()).isZero();
    delete(table, "c0 % 4 = 1");
    Snapshot before = table.latest();
    assertThat(optimize(table).rowsPurged()).isEqualTo(2_600);
    assertThat(content(table.latest())).isEqualTo(content(before));
    assertThat(table.log().readCommit(before.version() + 1))
        .filteredOn(Action.RemoveFile.class::isInstance)
        .extracting(action -> ((Action.RemoveFile) action).file().deletionVector())
        .containsExactlyInAnyOrderElementsOf(
            before.files().stream().map(DataFile::deletionVector).toList());
  }

  @Test
  void writersAndOptimizersDoNotFailEachOtherAndNoDeletedRowReturns() throws Exception {
    DeltaTable table = loaded(20_000, K);
    AtomicBoolean writing = new AtomicBoolean(true);
    Runnable optimizer =
        () -> {
          while (writing.get()) {
            optimize(table);
          }
        };
    ExecutorService threads = Executors.newFixedThreadPool(2);
    try {
      List<Future<?>> optimizers = List.of(threads.submit(optimizer), threads.submit(optimizer));
      for (int round = 0; round < 6; round++) {
        delete(table, "c0 < 20000 AND c0 % 10 = " + round);
        append(table, 20_000 + round * 100, 20_100 + round * 100);
      }
      writing.set(false);
      for (Future<?> each : optimizers) {
        each.get();
      }
    } finally {
      writing.set(false);
      threads.shutdown();
    }
    DeltaTable expected = loaded(20_600);
    delete(expected, "c0 < 20000 AND c0 % 10 < 6");
    assertThat(content(table.latest())).isEqualTo(content(expected.latest()));
    assertThat(table.history(100)).anyMatch(entry -> "OPTIMIZE".equals(entry.info().operation()));
  }

  @Test
  void takesOverFilesThatSparkClusteredOrThatHaveNoStatistics() {
    DeltaTable table = loaded(10_000, K);
    restate(
        table,
        file ->
            file.withClusteringProvider("liquid")
                .withTags(Map.of("ZCUBE_ID", "1"))
                .withStatistics(StoredStatistics.NONE));
    List<Object> before = content(table.latest());
    optimize(table);
    assertThat(content(table.latest())).isEqualTo(before);
    assertThat(table.latest().files()).allMatch(file -> "tarn".equals(file.clusteringProvider()));
    assertNearTarget(table.latest());
  }

  @Test
  void commitsNothingIfTheRowsWrittenAreNotThoseInTheLog() {
    DeltaTable table = loaded(100, K);
    restate(table, file -> file.withStatistics(StoredStatistics.parse("{\"numRecords\":101}")));
    Snapshot before = table.latest();
    assertThatThrownBy(() -> optimize(table))
        .hasMessageContainingAll("REWRITE_ROW_COUNT_MISMATCH", "101", "100");
    assertThat(table.latest().version()).isEqualTo(before.version());
    assertThat(table.location().toFile().list((folder, name) -> name.endsWith(".parquet")))
        .hasSize(1);
  }

  private static void restate(DeltaTable table, UnaryOperator<DataFile> change) {
    table.alter(
        transaction -> {
          transaction.restate(transaction.snapshot().files().stream().map(change).toList());
          return transaction.commit(CommitDescription.of("COMPUTE STATS", Access.ADMIN));
        });
  }

  static Stream<Object[]> awkwardKeys() {
    return Stream.of(
        new Object[] {
          Primitive.DOUBLE,
          "CAST(['NaN', NULL, '-0.0', '0.0', 'inf', '' || i][i % 6 + 1] AS DOUBLE)"
        },
        new Object[] {Primitive.FLOAT, "CAST(hash(i) % 5000 / 7 AS FLOAT)"},
        new Object[] {Primitive.STRING, "repeat('é''', 200 * (i % 2)) || chr(0) || '😀' || i"},
        new Object[] {Primitive.INT, "CAST(NULL AS INT)"},
        new Object[] {Primitive.BYTE, "CAST(7 AS TINYINT)"},
        new Object[] {new DecimalType(38, 20), "CAST(hash(i) % 99999 AS DECIMAL(38,20))"},
        new Object[] {Primitive.DATE, "DATE '1970-01-01' - CAST(hash(i) % 900000 AS INT)"},
        new Object[] {Primitive.TIMESTAMP, "make_timestamptz(CAST(hash(i) % 99999999 AS BIGINT))"},
        new Object[] {
          Primitive.TIMESTAMP_NTZ, "make_timestamp(CAST(hash(i) % 9999 AS BIGINT) * 60000000)"
        });
  }

  @ParameterizedTest
  @MethodSource("awkwardKeys")
  void clustersByAStructFieldOfAnyTypeAndKeepsItsTree(DataType type, String sql) {
    StructType columns =
        StructType.of(
            new Field("payload", Primitive.LONG),
            new Field("a b", StructType.of(new Field("c0", type))));
    ColumnPath key = ColumnPath.of("a b", "c0");
    DeltaTable table =
        lake.createTable(
            SMALL_FILES.withSchema(columns).withProperty(ColumnMapping.MODE, "name"), key);
    lake.append(
        table,
        "SELECT CAST(hash(i) >> 1 AS BIGINT) AS c0, {'f0': "
            + sql
            + "} AS c1 FROM range(20000) r(i)");
    List<Object> before = content(table.latest());
    optimize(table);
    Snapshot after = table.latest();
    assertThat(content(after)).isEqualTo(before);
    assertThat(after.files()).hasSizeGreaterThan(3).allMatch(file -> file.size() <= TARGET * 2);
    assertThat(optimize(table).commits()).isZero();

    LayoutKeys keys = LayoutKeys.of(after.metadata(), List.of(key));
    String generation = Placement.fromTags(after.files().get(0).tags()).generation();
    CutTree kept =
        new TreeFile(after.location(), keys).treeOf(new Generation(generation, List.of()));
    assertThat(kept.boxes()).hasSizeGreaterThan(3);
  }

  @Test
  void compactsEachPartitionByItself() {
    DeltaTable table = lake.createTable(SMALL_FILES.withPartitionColumns(List.of("s")));
    for (long id = 0; id < 3; id++) {
      lake.append(table, List.of(Arrays.asList(id, 1, "a/b", 0L), Arrays.asList(id, 2, null, 0L)));
    }
    lake.append(table, List.of(Arrays.asList(9L, 1, "alone", 0L)));
    Snapshot before = table.latest();
    RewriteReport report = optimize(table);
    assertThat(List.of(report.removed().size(), report.added().size(), report.skippedFiles()))
        .containsExactly(6, 2, 1);
    assertThat(content(table.latest())).isEqualTo(content(before));
    assertThat(optimize(table).commits()).isZero();
  }
}
