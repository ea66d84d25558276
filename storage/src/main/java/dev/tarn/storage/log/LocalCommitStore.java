package dev.tarn.storage.log;

import dev.tarn.storage.actions.Action;
import dev.tarn.storage.actions.ActionWriter;
import dev.tarn.storage.files.Deleter;
import dev.tarn.storage.files.DurableFiles;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;

/** Commits by a hard link to a finished file: unlike a rename, a link never replaces its target. */
final class LocalCommitStore implements CommitStore {
  @Override
  public CommitOutcome putIfAbsent(
      LogFolder log, long version, List<Action> actions, Instant timestamp) throws IOException {
    Path file = log.inside(log.commitFile(version));
    Path staged = DurableFiles.stagingName(file);
    try {
      if (version == 0) {
        DurableFiles.createFolder(log.path());
      }
      try (Writer out = Files.newBufferedWriter(staged)) {
        for (Action action : actions) {
          out.append(ActionWriter.write(action)).append('\n');
        }
      }
      // Every engine takes the file's time as the commit's.
      Files.setLastModifiedTime(staged, FileTime.from(timestamp));
      DurableFiles.sync(staged);
      return publish(staged, file);
    } finally {
      new Deleter(log.table()).delete(staged);
    }
  }

  private static CommitOutcome publish(Path staged, Path file) {
    try {
      Files.createLink(file, staged);
      DurableFiles.sync(DurableFiles.parent(file));
      return new CommitOutcome.Committed();
    } catch (FileAlreadyExistsException taken) {
      return new CommitOutcome.Taken();
    } catch (IOException e) {
      return new CommitOutcome.Unknown(e);
    }
  }
}
