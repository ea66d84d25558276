package dev.tarn.operations.history;

import dev.tarn.operations.archive.ArchiveReads;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.scan.ExternalFiles;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.actions.DeletionVector;
import dev.tarn.storage.files.CloneRegistry;
import dev.tarn.storage.files.DurableFiles;
import dev.tarn.storage.files.LogPaths;
import dev.tarn.storage.files.PathGrant;
import dev.tarn.storage.files.TableFolder;
import dev.tarn.storage.table.Snapshot;
import dev.tarn.storage.table.Transaction;
import dev.tarn.storage.vectors.DeletedRows;
import dev.tarn.storage.vectors.VectorFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Puts a snapshot's files into the transaction that makes its clone. */
final class ClonedFiles {
  private final OperationContext context;
  private final Snapshot source;
  private final Transaction clone;
  private final PathGrant grant;

  /** The folders that files were found in, whose owners must learn of a shallow clone. */
  private final Set<Path> folders = new HashSet<>();

  ClonedFiles(OperationContext context, Snapshot source, Transaction clone) {
    this.context = context;
    this.source = source;
    this.clone = clone;
    grant = ExternalFiles.readableBy(context);
  }

  /** Names the source's files by their absolute paths. */
  void share() {
    List<DataFile> shared = new ArrayList<>();
    for (DataFile file : source.files()) {
      context.cancellation().check();
      shared.add(
          file.withPath(LogPaths.encode(clone.location(), noted(source.locate(file, grant))))
              .withDeletionVector(absolute(file.deletionVector())));
    }
    // The source may itself be a clone, whose files belong to a third table.
    folders.stream()
        .flatMap(
            folder ->
                context
                    .lakehouse()
                    .archives()
                    .of(source.location())
                    .holding(folder)
                    .or(() -> CloneRegistry.sourceOf(folder.resolve("any"), source.location()))
                    .stream())
        .distinct()
        .filter(
            owner -> !context.lakehouse().archives().of(clone.location()).owned().contains(owner))
        .forEach(owner -> new CloneRegistry(owner).record(clone.location()));
    clone.addExisting(shared);
  }

  private @Nullable DeletionVector absolute(@Nullable DeletionVector vector) {
    Optional<String> path = VectorFiles.logPath(vector);
    if (vector == null || path.isEmpty()) {
      return vector;
    }
    Path file = noted(new TableFolder(source.location()).locate(path.get(), grant));
    return new DeletionVector(
        "p",
        file.toUri().toASCIIString(),
        vector.offset(),
        vector.sizeInBytes(),
        vector.cardinality());
  }

  private Path noted(Path file) {
    folders.add(DurableFiles.parent(file));
    return file;
  }

  /** Copies the files under fresh names, which no earlier version of the target can have used. */
  void copy() {
    ArchiveReads.admit(context, source, source.files());
    try {
      DurableFiles.createFolder(clone.location());
      for (DataFile file : source.files()) {
        context.cancellation().check();
        copy(file);
      }
      DurableFiles.sync(clone.location());
    } catch (IOException e) {
      throw DurableFiles.failure("copy files to", clone.location(), e);
    }
  }

  private void copy(DataFile file) throws IOException {
    Path original = source.locate(file, grant);
    DeletedRows deleted = source.deletedRows(file, grant);
    DeletionVector vector =
        deleted.isEmpty()
            ? null
            : VectorFiles.write(new TableFolder(clone.location()), List.of(deleted)).get(0);
    Path copy = clone.location().resolve("part-" + UUID.randomUUID() + ".parquet");
    // Added first, so that the transaction also removes a copy that was cut short.
    DataFile copied =
        file.withPath(LogPaths.encode(clone.location(), copy)).withDeletionVector(vector);
    clone.add(List.of(file.isArchived() ? copied.withTags(Map.of()) : copied));
    // By a stream, so that the copy does not take on the original's permissions.
    try (OutputStream out = Files.newOutputStream(copy)) {
      Files.copy(original, out);
    }
    DurableFiles.sync(copy);
    context.reads().opened(original, file.size());
  }
}
