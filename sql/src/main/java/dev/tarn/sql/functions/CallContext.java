package dev.tarn.sql.functions;

import dev.tarn.model.names.SchemaName;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Set;

/** What a function may know of the statement that calls it. */
public record CallContext(
    Instant now, ZoneId zone, String user, SchemaName schema, Set<String> groups) {
  public CallContext(Instant now, ZoneId zone, String user, SchemaName schema) {
    this(now, zone, user, schema, Set.of());
  }

  /** For work that yields only types, which no context changes. */
  static final CallContext TYPES_ONLY =
      new CallContext(Instant.EPOCH, ZoneOffset.UTC, "", new SchemaName("main", "default"));
}
