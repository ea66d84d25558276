package dev.tarn.storage.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.model.types.StructType;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.errors.StorageError;
import dev.tarn.storage.log.CommitOutcome;
import dev.tarn.storage.log.CommitStore;
import dev.tarn.storage.schema.ColumnMapping;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.schema.TableProperties;
import dev.tarn.storage.statistics.FileStatistics;
import dev.tarn.storage.statistics.StoredStatistics;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class CommitTest extends TableTestBase {
  @Test
  void anUnknownOutcomeDeletesNothing() {
    create();
    DataFile file = file(1, 2);
    DeltaTable flaky =
        through(
            (log, version, actions, time) -> {
              CommitStore.LOCAL.putIfAbsent(log, version, actions, time);
              return new CommitOutcome.Unknown(new IOException("the disk did not answer"));
            });
    assertFails(
        StorageError.DELTA_COMMIT_OUTCOME_UNKNOWN,
        "version 1",
        () -> commit(flaky, t -> t.add(List.of(file))));
    assertThat(ids(flaky.latest())).containsExactly(1L, 2L);
  }

  @Test
  void aCertainFailureLeavesNoFilesBehind() {
    create();
    append(0, 4);
    List<String> before = List.of(table.location().toFile().list());
    DeltaTable full =
        through(
            (log, version, actions, time) -> {
              throw new IOException("No space left on device");
            });
    assertFails(
        GeneralError.IO_ERROR,
        "No space left",
        () ->
            commit(
                full,
                t -> {
                  delete(t, 1);
                  t.add(List.of(file(5, 5)));
                }));
    assertThat(table.location().toFile().list()).containsExactlyInAnyOrderElementsOf(before);
  }

  @Test
  void retriesAreBounded() {
    create();
    DeltaTable unlucky = through((log, version, actions, time) -> new CommitOutcome.Taken());
    assertFails(StorageError.DELTA_MAX_COMMIT_RETRIES_EXCEEDED, "", () -> commit(unlucky, t -> {}));
  }

  @Test
  void aVersionThatIsTakenAtTheLastMomentIsNotOverwritten() {
    create();
    AtomicBoolean raced = new AtomicBoolean();
    DeltaTable slow =
        through(
            (log, version, actions, time) -> {
              if (raced.compareAndSet(false, true)) {
                append(1, 1);
              }
              return CommitStore.LOCAL.putIfAbsent(log, version, actions, time);
            });
    assertThat(ids(commit(slow, t -> t.add(List.of(file(2, 2)))))).containsExactly(1L, 2L);
  }

  @Test
  void onlyOneOfTwoCreatorsWins() {
    try (Transaction second = inAnotherProcess().create(TableMetadata.of(SCHEMA))) {
      String id = create().metadata().id();
      assertFails(StorageError.DELTA_LOG_ALREADY_EXISTS, "", () -> second.commit(WRITE));
      assertThat(inAnotherProcess().latest().metadata().id()).isEqualTo(id);
    }
  }

  @Test
  void aFileDeletedBeforeItsCommitIsRefused() throws IOException {
    create();
    DataFile file = file(1, 1);
    Files.delete(table.location().resolve(file.key()));
    assertFails(
        StorageError.DELTA_FILE_NOT_FOUND, "", () -> commit(table, t -> t.add(List.of(file))));
    assertThat(table.latest().version()).isZero();
  }

  @Test
  void anAppendOnlyTableCanBeCompactedButLosesNoRows() {
    create(TableProperties.APPEND_ONLY, "true");
    DataFile file = append(0, 2);
    assertFails(
        StorageError.DELTA_CANNOT_MODIFY_APPEND_ONLY, "", () -> commit(table, t -> delete(t, 1)));
    assertFails(
        StorageError.DELTA_CANNOT_MODIFY_APPEND_ONLY,
        "",
        () -> commit(table, t -> t.remove(List.of(file))));
    assertThat(ids(commit(table, t -> t.rearrange(List.of(file), List.of(file(0, 2)))))).hasSize(3);
  }

  @Test
  void aFileWithoutStatisticsGetsItsRowCountWithItsFirstVector() {
    create();
    commit(table, t -> t.add(List.of(file(0, 4).withStatistics(StoredStatistics.NONE))));
    assertThat(commit(table, t -> delete(t, 3)).files().get(0).liveRows()).hasValue(4);
  }

  @Test
  void replacingATableKeepsItsIdentityAndNeverReusesAColumnId() {
    Snapshot first = create(ColumnMapping.MODE, "name");
    append(0, 1);
    commit(table, t -> t.clusterBy(List.of(ID)));
    Snapshot replaced =
        commit(
            table, t -> t.replace(TableMetadata.of(SCHEMA).withProperty(ColumnMapping.MODE, "id")));
    assertThat(replaced.files()).isEmpty();
    assertThat(replaced.clusteringKeys()).isEmpty();
    assertThat(replaced.metadata().id()).isEqualTo(first.metadata().id());
    assertThat(ColumnMapping.ID.fieldId(replaced.schema().field(0))).hasValue(2);
  }

  @Test
  void keysAndStatisticsFollowARenamedColumn() {
    create();
    append(5, 6);
    commit(table, t -> t.clusterBy(List.of(ID)));
    alter(metadata -> metadata.withProperty(ColumnMapping.MODE, "name"));
    alter(m -> m.withSchema(StructType.of(m.schema().field(0).withName("key"), SCHEMA.field(0))));

    Snapshot renamed = inAnotherProcess().latest();
    FileStatistics statistics = renamed.statistics(renamed.files().get(0));
    assertThat(renamed.clusteringKeys()).containsExactly(ColumnPath.of("key"));
    assertThat(statistics.exactMax(ColumnPath.of("key"))).contains(6L);
    assertThat(statistics.range(ID)).isEqualTo(ColumnRange.UNKNOWN);
    assertFails(
        StorageError.DELTA_UNSUPPORTED_COLUMN_MAPPING_MODE_CHANGE,
        "'name' to 'none'",
        () -> alter(metadata -> metadata.withProperty(ColumnMapping.MODE, null)));
  }
}
