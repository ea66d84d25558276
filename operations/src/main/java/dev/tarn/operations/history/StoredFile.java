package dev.tarn.operations.history;

import java.nio.file.Path;
import java.time.Instant;

/** A file as the disk shows it. */
record StoredFile(Path path, long size, Instant modified) {}
