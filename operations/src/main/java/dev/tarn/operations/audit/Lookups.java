package dev.tarn.operations.audit;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.UUID;

/** Audits look-ups of tables, which engines repeat at great rates: once a minute for each user. */
public final class Lookups {
  private static final int REMEMBERED = 200_000;

  private final Cache<Lookup, Instant> minutes =
      Caffeine.newBuilder().maximumSize(REMEMBERED).build();

  private record Lookup(String user, UUID table) {}

  private Lookups() {}

  public static void record(OperationContext context, ObjectName name, Entry table) {
    Lakehouse lakehouse = context.lakehouse();
    Lookups seen = lakehouse.service(Lookups.class, unused -> new Lookups());
    Instant minute = lakehouse.clock().instant().truncatedTo(ChronoUnit.MINUTES);
    if (!minute.equals(seen.minutes.asMap().put(new Lookup(context.user(), table.id()), minute))) {
      AuditLog.EVENTS.appendLater(
          lakehouse,
          table.id(),
          AuditEvent.of(context.actor(), "getTable", name.toString(), Map.of()));
    }
  }
}
