package dev.tarn.storage.log;

import dev.tarn.storage.actions.Action;
import java.io.IOException;
import java.time.Instant;
import java.util.List;

/** Writes a version of a log, unless another writer has. */
@FunctionalInterface
public interface CommitStore {
  CommitStore LOCAL = new LocalCommitStore();

  /** Throws only if it is certain that nothing was committed. */
  CommitOutcome putIfAbsent(LogFolder log, long version, List<Action> actions, Instant timestamp)
      throws IOException;
}
