package dev.tarn.server.catalog;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Stamp;

/** The owner and audit members of every reply. Times are milliseconds since 1970. */
public record Ownership(
    String owner, long createdAt, String createdBy, long updatedAt, String updatedBy) {

  static Ownership of(Entry entry) {
    Stamp created = entry.audit().created();
    Stamp updated = entry.audit().updated();
    return new Ownership(
        entry.owner(),
        created.at().toEpochMilli(),
        created.by(),
        updated.at().toEpochMilli(),
        updated.by());
  }
}
