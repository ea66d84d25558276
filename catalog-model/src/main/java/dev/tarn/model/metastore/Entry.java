package dev.tarn.model.metastore;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A named object. It points to its parent by id, so that a rename changes one entry.
 *
 * @param name in lower case, at most 255 characters
 * @param comment of any length; a table's comment is in its log instead
 * @param properties of any length; a table's properties are in its log instead
 */
public record Entry(
    UUID id,
    @Nullable UUID parent,
    String name,
    String owner,
    @Nullable String comment,
    Map<String, String> properties,
    Audit audit,
    Definition definition) {
  public Entry {
    properties = Collections.unmodifiableMap(new TreeMap<>(properties));
  }

  /** A new entry, owned by its creator. */
  public static Entry create(
      UUID id, @Nullable UUID parent, String name, Definition definition, Stamp now) {
    return new Entry(
        id, parent, name, now.by(), null, Map.of(), new Audit(now, now, null), definition);
  }

  public Namespace namespace() {
    return definition.namespace();
  }

  public boolean isDropped() {
    return audit.dropped() != null;
  }

  public Entry movedTo(@Nullable UUID newParent, String newName) {
    return new Entry(id, newParent, newName, owner, comment, properties, audit, definition);
  }

  public Entry withOwner(String newOwner) {
    return new Entry(id, parent, name, newOwner, comment, properties, audit, definition);
  }

  public Entry withComment(@Nullable String newComment) {
    return new Entry(id, parent, name, owner, newComment, properties, audit, definition);
  }

  public Entry withProperties(Map<String, String> newProperties) {
    return new Entry(id, parent, name, owner, comment, newProperties, audit, definition);
  }

  public Entry withDefinition(Definition newDefinition) {
    return new Entry(id, parent, name, owner, comment, properties, audit, newDefinition);
  }

  /** The entry as changed just now. A dropped entry comes back. */
  public Entry updated(Stamp now) {
    return withAudit(new Audit(audit.created(), now, null));
  }

  public Entry dropped(Stamp now) {
    return withAudit(new Audit(audit.created(), audit.updated(), now));
  }

  private Entry withAudit(Audit newAudit) {
    return new Entry(id, parent, name, owner, comment, properties, newAudit, definition);
  }
}
