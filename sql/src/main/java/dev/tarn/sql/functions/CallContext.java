package dev.tarn.sql.functions;

import dev.tarn.model.names.SchemaName;
import java.time.Instant;
import java.time.ZoneId;

/** What a function may know of the statement that calls it. */
public record CallContext(Instant now, ZoneId zone, String user, SchemaName schema) {}
