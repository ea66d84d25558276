package dev.tarn.storage.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.storage.actions.Action;
import dev.tarn.storage.actions.ActionWriter;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.errors.StorageError;
import dev.tarn.storage.kernel.DeltaKernel;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.schema.TableProperties;
import dev.tarn.storage.statistics.ColumnSummary;
import dev.tarn.storage.statistics.StoredStatistics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LogTest extends TableTestBase {
  private static final String RARELY = "100000";

  @Test
  void anOutsideCommitIsSeenAtOnceAndAnIdleTableIsNotReadAgain() {
    Snapshot created = create();
    assertThat(table.latest()).isSameAs(created);
    commit(inAnotherProcess(), t -> t.add(List.of(file(1, 1))));
    assertThat(ids(table.latest())).containsExactly(1L);
  }

  @Test
  void aTableMadeAnewInTheSameFolderIsNotTakenForTheOldOne() {
    create();
    append(1, 1);
    DeltaTable old = table;
    old.deleter().deleteTree(old.location());
    table = inAnotherProcess();
    now = now.plusSeconds(1);
    create();
    append(2, 2);
    assertThat(ids(old.latest())).containsExactly(2L);
  }

  @Test
  void theTableOpensWholeAfterItsLogIsCleanedAndItsPointerGoesStale() throws IOException {
    create();
    DeltaTable sleeper = inAnotherProcess();
    sleeper.latest();
    append(0, 4);
    table.checkpoint();
    Path pointer = table.log().path().resolve("_last_checkpoint");
    String stale = Files.readString(pointer);
    commit(table, t -> delete(t, 2));
    commit(table, t -> t.setAppVersion("loader", 7));
    commit(table, t -> t.clusterBy(List.of(ID)));
    DataFile tagged = file(5, 5).withTags(Map.of("box", "1")).withClusteringProvider("tarn");
    Snapshot before = commit(table, t -> t.add(List.of(tagged)));
    now = now.plus(Duration.ofDays(31));
    table.checkpoint();
    Files.writeString(pointer, stale);

    assertThat(table.log().commits()).containsExactly(5L);
    for (DeltaTable reader : List.of(inAnotherProcess(), sleeper)) {
      Snapshot after = reader.latest();
      assertThat(after.files()).isEqualTo(before.files());
      assertThat(after.metadata()).isEqualTo(before.metadata());
      assertThat(after.protocol()).isEqualTo(before.protocol());
      assertThat(after.appVersion("loader")).hasValue(7);
      assertThat(after.clusteringKeys()).containsExactly(ID);
      assertThat(ids(after)).containsExactly(0L, 1L, 3L, 4L, 5L);
    }
  }

  @Test
  void cleaningKeepsTheCheckpointThatRetainedVersionsStartFrom() {
    create(TableProperties.DELETED_FILE_RETENTION, "interval 10 weeks");
    append(1, 1);
    table.checkpoint();
    append(2, 2);
    now = now.plus(Duration.ofDays(31));
    append(3, 3);
    table.checkpoint();
    assertThat(table.log().commits()).containsExactly(1L, 2L, 3L);
    assertThat(ids(table.atVersion(2))).containsExactly(1L, 2L);
    assertFails(
        StorageError.DELTA_VERSION_NOT_FOUND, "oldest version left is 1", () -> table.atVersion(0));
  }

  @Test
  void cleaningSparesWhatARunningWriterMustCheck() {
    create();
    append(0, 4);
    try (Transaction slow = table.begin(table.latest())) {
      delete(slow, 1);
      append(5, 5);
      append(6, 6);
      now = now.plus(Duration.ofDays(31));
      table.checkpoint();
      assertThat(ids(slow.commit(WRITE))).hasSize(6);
    }
  }

  @Test
  void checkpointsComeByThemselvesAndRarerAsATableGrows() {
    Snapshot created = create();
    for (int i = 0; i < 10; i++) {
      commit(table, t -> {});
    }
    finishBackgroundWork();
    assertThat(inAnotherProcess().latest().state().checkpointVersion()).isEqualTo(10);
    assertThat(Checkpointer.isDue(created.metadata(), 1_000_000, 999, 5000)).isFalse();
    assertThat(Checkpointer.isDue(created.metadata(), 1_000_000, 1000, 5000)).isTrue();
    assertThat(Checkpointer.isDue(created.metadata(), 1_000_000, 1, 500_000)).isTrue();
  }

  @Test
  void aDamagedOrIncompleteCheckpointIsPassedOver() throws IOException {
    create();
    append(1, 1);
    append(2, 2);
    Path log = table.log().path();
    Files.writeString(log.resolve("00000000000000000001.checkpoint.parquet"), "half a file");
    Files.writeString(
        log.resolve("00000000000000000002.checkpoint.0000000001.0000000002.parquet"), "x");
    assertThat(ids(inAnotherProcess().latest())).containsExactly(1L, 2L);
  }

  @Test
  void aMissingOrDamagedCommitIsAnErrorThatNamesIt() throws IOException {
    create();
    append(1, 1);
    append(2, 2);
    Files.writeString(table.log().commitFile(1), "{\"add\":{\"pa");
    assertFails(StorageError.DELTA_LOG_CORRUPT, "01.json", () -> inAnotherProcess().latest());
    Files.delete(table.log().commitFile(1));
    assertFails(
        StorageError.DELTA_VERSIONS_NOT_CONTIGUOUS, "version 1", () -> inAnotherProcess().latest());
  }

  @Test
  void statisticsKeptOnlyAsStructsAreRead() throws IOException {
    Snapshot created = create("delta.checkpoint.writeStatsAsJson", "false");
    StructType statistics =
        StructType.of(
            new Field("numRecords", Primitive.LONG),
            new Field("minValues", SCHEMA),
            new Field("maxValues", SCHEMA),
            new Field("nullCount", SCHEMA));
    StructType columns =
        StructType.of(
            struct(
                "add", new Field("path", Primitive.STRING), new Field("stats_parsed", statistics)),
            struct("protocol", new Field("minReaderVersion", Primitive.INT)),
            struct(
                "metaData",
                new Field("id", Primitive.STRING),
                new Field("schemaString", Primitive.STRING),
                new Field("configuration", new MapType(Primitive.STRING, Primitive.STRING))));
    String add =
        "{'add':{'path':'a','stats_parsed':{'numRecords':2,'minValues':{'id':3},'maxValues':{'id':9},'nullCount':{'id':0}}}}";
    DeltaKernel.writeParquet(
        table.log().path().resolve("00000000000000000004.checkpoint.parquet"),
        columns,
        List.of(
                ActionWriter.write(new Action.SetProtocol(created.protocol())),
                ActionWriter.write(new Action.SetMetadata(created.metadata())),
                add.replace('\'', '"'))
            .iterator());
    Snapshot read = inAnotherProcess().latest();
    assertThat(read.statistics(read.files().get(0)).range(ID))
        .isEqualTo(new ColumnRange(3L, 9L, false, true));
  }

  private static Field struct(String name, Field... fields) {
    return new Field(name, StructType.of(fields));
  }

  @Test
  void everyWayToAVersionGivesTheFilesThatASimpleModelHas() {
    TableMetadata metadata = create(TableProperties.CHECKPOINT_INTERVAL, RARELY).metadata();
    DeltaTable follower = inAnotherProcess();
    Random random = new Random(7);
    Map<String, DataFile> model = new HashMap<>();
    for (int step = 1; step <= 24; step++) {
      List<DataFile> removed =
          model.values().stream().filter(any -> random.nextInt(200) < 1).toList();
      List<DataFile> added = new ArrayList<>();
      for (int i = random.nextInt(step % 4 == 1 ? 900 : 20); i > 0; i--) {
        long id = random.nextLong();
        StoredStatistics statistics =
            StoredStatistics.of(metadata, 1, Map.of(ID, new ColumnSummary(id, id, 0)));
        added.add(new DataFile("f" + id, Map.of(), 1, 0, statistics, null, Map.of(), null));
      }
      commit(
          table,
          t -> {
            t.remove(removed);
            t.addExisting(added);
          });
      removed.forEach(file -> model.remove(file.key()));
      added.forEach(file -> model.put(file.key(), file));
      if (step % 5 == 0) {
        follower.latest();
      }
      if (step == 15) {
        table.checkpoint();
      }
    }
    for (DeltaTable reader : List.of(table, follower, inAnotherProcess())) {
      Snapshot snapshot = reader.latest();
      assertThat(snapshot.files()).hasSize(model.size());
      assertThat(snapshot.find(model.keySet())).isEqualTo(model);
      assertThat(snapshot.files())
          .allMatch(file -> file.key().equals("f" + snapshot.statistics(file).range(ID).max()));
    }
  }

  @Test
  void aRemovalMatchesHoweverThePathIsSpelledButOnlyWithTheSameVector() throws IOException {
    create();
    outsideCommit(
        "{'add':{'path':'a%3Db'}}", "{'add':{'path':'file:///x/c'}}", "{'add':{'path':'d'}}");
    outsideCommit(
        "{'remove':{'path':'a=b'}}",
        "{'remove':{'path':'/x/c'}}",
        "{'remove':{'path':'d','deletionVector':{'storageType':'p','pathOrInlineDv':'v'}}}",
        "{'somethingNew':{'x':1}}");
    assertThat(table.latest().files()).extracting(DataFile::path).containsExactly("d");
  }
}
