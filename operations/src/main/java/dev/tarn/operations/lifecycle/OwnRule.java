package dev.tarn.operations.lifecycle;

import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.operations.records.AttachmentKind;
import dev.tarn.policies.lifecycle.Age;
import dev.tarn.policies.lifecycle.Effect;
import dev.tarn.policies.lifecycle.TimeColumn;
import dev.tarn.storage.schema.TableMetadata;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;

/**
 * A table's own DELETE ROWS or ARCHIVE ROWS, as it is stored.
 *
 * @param column what it was called then, for the audit log
 */
record OwnRule(Age age, List<String> physicalColumn, String column) {
  static final List<Effect> EFFECTS = List.of(Effect.DELETE, Effect.ARCHIVE);

  private static final AttachmentKind<OwnRule> DELETION =
      new AttachmentKind<>("row_deletion", 1, OwnRule.class);
  private static final AttachmentKind<OwnRule> ARCHIVAL =
      new AttachmentKind<>("row_archival", 1, OwnRule.class);

  static AttachmentKind<OwnRule> kind(Effect effect) {
    return effect == Effect.DELETE ? DELETION : ARCHIVAL;
  }

  static Optional<OwnRule> of(MetastoreReader store, UUID table, Effect effect) {
    return kind(effect).get(store, table, "");
  }

  Optional<TimeColumn> columnIn(TableMetadata metadata) {
    return metadata
        .logicalPath(physicalColumn)
        .map(
            path ->
                new TimeColumn(
                    path, Objects.requireNonNull(metadata.fieldsByPath().get(path)).type()));
  }
}
