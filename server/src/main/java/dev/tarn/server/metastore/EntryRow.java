package dev.tarn.server.metastore;

import dev.tarn.model.metastore.Audit;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Stamp;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An {@link Entry} as it is stored. */
@Entity
@Table(name = "entries")
class EntryRow extends PanacheEntityBase {
  private static final UUID NO_PARENT = new UUID(0, 0);

  @Id private UUID id;

  @SuppressWarnings("UnusedVariable") // Queries read it.
  private String namespace;

  private UUID parentId;
  private String name;
  private String owner;
  private @Nullable String comment;
  private String properties;
  private String definition;
  private String createdBy;
  private long createdAt;
  private String updatedBy;
  private long updatedAt;
  private @Nullable String droppedBy;
  private @Nullable Long droppedAt;

  @SuppressWarnings("NullAway.Init") // Hibernate fills the fields.
  EntryRow() {}

  EntryRow(Entry entry) {
    id = entry.id();
    namespace = entry.namespace().name();
    parentId = parentKey(entry.parent());
    name = entry.name();
    owner = entry.owner();
    comment = entry.comment();
    properties = StoredJson.write(entry.properties());
    definition = StoredJson.write(entry.definition());
    Audit audit = entry.audit();
    createdBy = audit.created().by();
    createdAt = audit.created().at().toEpochMilli();
    updatedBy = audit.updated().by();
    updatedAt = audit.updated().at().toEpochMilli();
    Stamp dropped = audit.dropped();
    if (dropped != null) {
      droppedBy = dropped.by();
      droppedAt = dropped.at().toEpochMilli();
    }
  }

  static UUID parentKey(@Nullable UUID parent) {
    return parent == null ? NO_PARENT : parent;
  }

  Entry toEntry() {
    Stamp dropped = droppedBy == null || droppedAt == null ? null : stamp(droppedBy, droppedAt);
    return new Entry(
        id,
        parentId.equals(NO_PARENT) ? null : parentId,
        name,
        owner,
        comment,
        StoredJson.readProperties(properties),
        new Audit(stamp(createdBy, createdAt), stamp(updatedBy, updatedAt), dropped),
        StoredJson.readDefinition(definition));
  }

  private static Stamp stamp(String by, long millis) {
    return new Stamp(by, Instant.ofEpochMilli(millis));
  }
}
