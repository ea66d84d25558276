package dev.tarn.model.metastore;

import java.nio.file.Path;

/**
 * Says that the shallow clone in one folder lists files of the table in another. Both are absolute.
 */
public record CloneLink(Path cloneRoot, Path sourceRoot) {}
