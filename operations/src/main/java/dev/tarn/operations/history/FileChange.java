package dev.tarn.operations.history;

import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.vectors.DeletedRows;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one file that one commit changed.
 *
 * @param type {@code insert} or {@code delete}; null for a change file, whose rows say it
 *     themselves
 * @param only the positions of the rows; null for all live rows of the file
 * @param definition the one that the file was part of
 */
record FileChange(
    long version,
    DataFile file,
    @Nullable String type,
    @Nullable DeletedRows only,
    TableMetadata definition) {}
