package dev.tarn.storage.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.actions.DeletionVector;
import dev.tarn.storage.errors.StorageError;
import dev.tarn.storage.files.CloneRegistry;
import dev.tarn.storage.files.LogPaths;
import dev.tarn.storage.files.PathGrant;
import dev.tarn.storage.statistics.StoredStatistics;
import dev.tarn.storage.vectors.DeletedRows;
import dev.tarn.storage.vectors.VectorFiles;
import io.delta.kernel.internal.deletionvectors.Base85Codec;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PathsTest extends TableTestBase {
  private Snapshot withOnly(String path) {
    DataFile file = new DataFile(path, Map.of(), 1, 0, StoredStatistics.NONE, null, Map.of(), null);
    return commit(
        table,
        t -> {
          t.remove(t.snapshot().files());
          t.addExisting(List.of(file));
        });
  }

  @Test
  void aPathOutsideTheFolderNeedsAGrantOrARecordedClone() throws IOException {
    create();
    Path other = Files.createDirectory(folder.resolve("other")).toRealPath();
    Path outside = Files.writeString(other.resolve("x.parquet"), "");
    Files.createSymbolicLink(table.location().resolve("link"), other);

    for (String path :
        List.of(
            "../other/x.parquet",
            "%2E%2E/other/x.parquet",
            "link/x.parquet",
            outside.toUri().toString())) {
      Snapshot snapshot = withOnly(path);
      DataFile file = snapshot.files().get(0);
      assertFails(StorageError.DELTA_PATH_OUTSIDE_TABLE, path, () -> snapshot.locate(file));
      assertThat(snapshot.locate(file, real -> real.startsWith(other))).isEqualTo(outside);
      assertThat(table.deleter().delete(LogPaths.resolve(table.location(), path))).isFalse();
    }
    new CloneRegistry(other).record(table.location());
    assertThat(table.latest().locate(table.latest().files().get(0))).isEqualTo(outside);

    table.deleter().deleteTree(table.location());
    assertThat(table.location()).doesNotExist();
    assertThat(outside).exists();
  }

  @Test
  void aPathInAnotherStoreIsRefused() {
    create();
    Snapshot snapshot = withOnly("s3://bucket/x.parquet");
    assertFails(
        StorageError.DELTA_PATH_OUTSIDE_TABLE,
        "not a local file",
        () -> snapshot.locate(snapshot.files().get(0), any -> true));
  }

  @ParameterizedTest
  @ValueSource(strings = {"p=x y/a", "p=9%3A30/a", "p=5%25/a+b", "9:30", "a#b?c"})
  void namesSurviveTheLog(String name) {
    Path file = table.location().resolve(name);
    String encoded = LogPaths.encode(table.location(), file);
    assertThat(URI.create(encoded).getPath()).isEqualTo(name);
    assertThat(LogPaths.resolve(table.location(), encoded)).isEqualTo(file);
  }

  @Test
  void aVectorByAbsolutePathWithASpaceIsAppliedAndDamageIsNoticed() throws IOException {
    create();
    append(0, 3);
    DataFile file = commit(table, t -> delete(t, 1)).files().get(0);
    DeletionVector vector = file.deletionVector();
    Path stored = table.location().resolve(VectorFiles.logPath(vector).orElseThrow());
    DataFile absolute =
        file.withDeletionVector(
            new DeletionVector(
                "p", stored.toUri().toString(), vector.offset(), vector.sizeInBytes(), 1));
    assertThat(table.latest().deletedRows(absolute)).isEqualTo(DeletedRows.of(1));

    byte[] bytes = Files.readAllBytes(stored);
    bytes[bytes.length - 6]++;
    Files.write(stored, bytes);
    assertFails(
        StorageError.DELTA_DELETION_VECTOR_CORRUPT,
        "checksum",
        () -> table.latest().deletedRows(file));
  }

  @Test
  void anInlineVectorIsRead() throws IOException {
    create();
    DeletedRows rows = DeletedRows.of(3, 4, 70_000);
    DeletionVector stored = VectorFiles.write(table.log().table(), List.of(rows)).get(0);
    byte[] file =
        Files.readAllBytes(table.location().resolve(VectorFiles.logPath(stored).orElseThrow()));
    String text = Base85Codec.encodeBytes(Arrays.copyOfRange(file, 5, 5 + stored.sizeInBytes()));
    DeletionVector inline = new DeletionVector("i", text, null, stored.sizeInBytes(), 3);
    assertThat(VectorFiles.read(table.log().table(), inline, PathGrant.NONE)).isEqualTo(rows);
  }

  @Test
  void aFolderIsNotPurgedWhileAStatementOrACloneNeedsIt() {
    try (DeltaTables tables = new DeltaTables(clock)) {
      table = tables.open(folder.resolve("clone"));
      Path clone = create().location();
      table = tables.open(folder.resolve("source"));
      create();
      new CloneRegistry(table.location()).record(clone);
      assertThat(tables.purge(table.location())).isFalse();
      assertThat(tables.purge(clone)).isTrue();
      try (Pin query = table.pinLatest()) {
        assertThat(tables.purge(query.snapshot().location())).isFalse();
      }
      assertThat(tables.purge(table.location())).isTrue();
      assertThat(folder).isEmptyDirectory();
    }
  }
}
