package dev.tarn.storage.log;

import java.nio.file.Path;
import java.util.List;

/** The files that together hold a table's state at one version, not counting sidecars. */
record Checkpoint(long version, List<Path> parts) {}
