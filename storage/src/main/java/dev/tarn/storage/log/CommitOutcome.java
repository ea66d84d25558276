package dev.tarn.storage.log;

import java.io.IOException;

/** What became of an attempt to write one version. */
public sealed interface CommitOutcome {
  record Committed() implements CommitOutcome {}

  /** Another writer has that version. */
  record Taken() implements CommitOutcome {}

  /** The commit may have landed, so its data files must stay. */
  record Unknown(IOException cause) implements CommitOutcome {}
}
