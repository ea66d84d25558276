package dev.tarn.storage.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.model.errors.ErrorClass;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.errors.StorageError;
import dev.tarn.storage.schema.TableProperties;
import dev.tarn.storage.vectors.VectorFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimeTravelTest extends TableTestBase {
  private static final ErrorClass GONE =
      StorageError.DELTA_UNSUPPORTED_TIME_TRAVEL_BEYOND_DELETED_FILE_RETENTION_DURATION;

  @Test
  void aTimeFindsTheVersionThatWasCurrentThen() {
    Instant start = create().timestamp();
    now = start.plusSeconds(60);
    append(1, 1);
    append(2, 2);

    assertThat(table.atTime(start.plusSeconds(59)).version()).isZero();
    assertThat(table.atTime(now).version()).isEqualTo(1);
    assertThat(table.atTime(now.plusMillis(1)).version()).isEqualTo(2);
    assertFails(
        StorageError.DELTA_TIMESTAMP_EARLIER_THAN_COMMIT_RETENTION,
        "which is 0",
        () -> table.atTime(start.minusMillis(1)));
    assertFails(
        StorageError.DELTA_TIMESTAMP_GREATER_THAN_COMMIT,
        "which is 2",
        () -> table.atTime(now.plusSeconds(1)));
    assertFails(StorageError.DELTA_VERSION_NOT_FOUND, "newest is 2", () -> table.atVersion(3));
  }

  @Test
  void aVersionReplacedBeforeTheRetentionIsRefused() {
    create();
    append(1, 1);
    now = now.plus(Duration.ofDays(8));
    append(2, 2);
    assertThat(ids(table.atVersion(1))).containsExactly(1L);
    assertFails(GONE, "oldest version left is 1", () -> table.atVersion(0));
  }

  @Test
  void aVersionWhoseFileOrVectorIsGoneNamesTheOldestLeft() {
    create();
    DataFile first = append(0, 0);
    append(1, 4);
    commit(table, t -> t.remove(List.of(first)));
    DataFile once = commit(table, t -> delete(t, 1)).files().get(0);
    commit(table, t -> delete(t, 2));
    Snapshot early = table.atVersion(2);

    table.deleter().delete(table.location().resolve(first.key()));
    assertFails(GONE, "oldest version left is 3", () -> table.atVersion(2));
    assertFails(GONE, "oldest version left is 3", () -> table.pin(early));
    table
        .deleter()
        .delete(table.location().resolve(VectorFiles.logPath(once.deletionVector()).orElseThrow()));
    assertFails(GONE, "oldest version left is 5", () -> table.atVersion(4));
  }

  @Test
  void timesInsideCommitsOutliveTheFilesOwn() throws IOException {
    create();
    now = now.plusSeconds(10);
    Snapshot enabled = alter(m -> m.withProperty(TableProperties.IN_COMMIT_TIMESTAMPS, "true"));
    now = now.minusSeconds(5);
    append(1, 1);
    assertThat(table.log().commitFile(1).toFile().setLastModified(0)).isTrue();
    assertThat(table.log().commitFile(2).toFile().setLastModified(0)).isTrue();

    assertThat(enabled.properties())
        .containsEntry(TableProperties.IN_COMMIT_SINCE_VERSION, "1")
        .containsEntry(
            TableProperties.IN_COMMIT_SINCE_TIME, "" + enabled.timestamp().toEpochMilli());
    assertThat(Files.readString(table.log().commitFile(2)))
        .startsWith("{\"commitInfo\":{\"inCommitTimestamp\":");
    assertThat(inAnotherProcess().history(2))
        .extracting(HistoryEntry::timestamp)
        .containsExactly(enabled.timestamp().plusMillis(1), enabled.timestamp());
    assertThat(inAnotherProcess().atTime(enabled.timestamp()).version()).isEqualTo(1);
  }
}
