package dev.tarn.operations.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.tables.ClusterTable;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.schema.TableProperties;
import dev.tarn.storage.statistics.StoredStatistics;
import dev.tarn.storage.table.CommitDescription;
import dev.tarn.storage.table.DeltaTable;
import dev.tarn.storage.table.Snapshot;
import dev.tarn.storage.table.Transaction;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ChangeOfKeysTest extends LayoutFixture {
  @Test
  void newKeysGetStatisticsWithoutARewrite() {
    DeltaTable table =
        lake.createTable(SMALL_FILES.withProperty(TableProperties.INDEXED_COLUMNS, "1"));
    lake.append(table, List.of(Arrays.asList(1L, 10, "a", 0L), Arrays.asList(2L, 19, null, 0L)));
    lake.append(table, List.of(Arrays.asList(3L, 20, "b", 0L)));
    delete(table, "c0 = 2");
    table.alter(
        transaction -> {
          transaction.updateMetadata(
              transaction.metadata().withProperty(TableProperties.INDEXED_COLUMNS, null));
          return transaction.commit(CommitDescription.of("SET TBLPROPERTIES", Access.ADMIN));
        });
    Snapshot before = table.latest();
    assertThat(shareRead(before, K, 20)).isEqualTo(1.0);

    try (OperationContext context = lake.begin()) {
      ClusterTable.run(context, handle(table), List.of(K));
      FillStatistics.forKeys(context, handle(table));
    }
    Snapshot after = table.latest();
    assertThat(after.version()).isEqualTo(before.version() + 2);
    assertThat(LayoutFiles.keys(after.files())).isEqualTo(LayoutFiles.keys(before.files()));
    assertThat(after.files())
        .extracting(file -> after.statistics(file).range(K))
        .containsExactlyInAnyOrder(new ColumnRange(10, 19, false, true), ColumnRange.only(20));
    assertThat(content(after)).isEqualTo(content(before));
  }

  /** Adds a file as Spark does, with the partition value only in the log. */
  private static void appendForeign(DeltaTable table, long id, String partition, String stored) {
    Path file = table.location().resolve("foreign-" + id + ".parquet");
    try (OperationContext context = lake.begin();
        Transaction transaction = table.begin(table.latest())) {
      context
          .execution()
          .execute(
              "COPY (SELECT %d::BIGINT AS id %s) TO %s"
                  .formatted(id, stored, ExecutorSql.string(file.toString())));
      transaction.add(
          List.of(
              DataFile.written(
                  table.location(),
                  file,
                  Collections.singletonMap("s", partition),
                  StoredStatistics.NONE)));
      transaction.commit(CommitDescription.of("WRITE", "spark"));
    }
  }

  @Test
  void endingPartitioningRewritesOnlyFilesThatLackTheirValues() {
    DeltaTable table = lake.createTable(SMALL_FILES.withPartitionColumns(List.of("s")));
    lake.append(table, List.of(List.of(0L, 1, "ours", 0L)));
    appendForeign(table, 1, "lacking", "");
    appendForeign(table, 2, null, "");
    appendForeign(table, 3, "stored", ", 'stored' AS s");
    appendForeign(table, 4, null, ", '' AS s");
    Snapshot before = table.latest();
    try (OperationContext context = lake.begin()) {
      ReplacePartitioning conversion = new ReplacePartitioning(context, handle(table), List.of());
      ReplacePartitioning.Report dryRun = conversion.dryRun();
      assertThat(dryRun.rewritten())
          .extracting(DataFile::path)
          .containsExactly("foreign-1.parquet", "foreign-4.parquet");
      assertThat(dryRun.newFeatures()).containsExactly("clustering", "domainMetadata");
      assertThat(table.latest().version()).isEqualTo(before.version());
      assertThat(conversion.run()).isEqualTo(dryRun);
    }
    Snapshot after = table.latest();
    assertThat(after.clusteringKeys()).containsExactly(S);
    assertThat(lake.rows(after)).containsExactlyInAnyOrderElementsOf(lake.rows(before));
    assertThat(after.files()).allMatch(file -> file.partitionValues().isEmpty());
    assertThat(after.files())
        .extracting(file -> after.statistics(file).range(S).min())
        .containsExactlyInAnyOrder("ours", "lacking", null, "stored", null);
  }

  @Test
  void insertsGoOnWhilePartitioningEnds() throws Exception {
    DeltaTable table = lake.createTable(SMALL_FILES.withPartitionColumns(List.of("s")));
    appendForeign(table, -1, "p", "");
    CompletableFuture<Void> inserts =
        CompletableFuture.runAsync(
            () ->
                LongStream.range(0, 30)
                    .forEach(id -> lake.append(table, List.of(List.of(id, 1, "p" + id % 3, 0L)))));
    try (OperationContext context = lake.begin()) {
      new ReplacePartitioning(context, handle(table), List.of(S, K)).run();
    }
    inserts.get();
    optimize(table);
    assertThat(lake.rows(table.latest()))
        .extracting(row -> row.get(0) + " " + row.get(2))
        .containsExactlyInAnyOrderElementsOf(
            LongStream.range(-1, 30).mapToObj(id -> id + " p" + (id < 0 ? "" : id % 3)).toList());
  }
}
