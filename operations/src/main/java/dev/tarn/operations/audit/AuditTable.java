package dev.tarn.operations.audit;

import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.records.Journaled;
import dev.tarn.operations.system.SystemTable;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** {@code system.access.audit}. */
public final class AuditTable implements SystemTable {
  private static final ObjectName NAME = ObjectName.of(Access.SYSTEM_CATALOG, "access", "audit");
  private static final StructType COLUMNS =
      StructType.of(
          new Field("event_time", Primitive.TIMESTAMP),
          new Field("event_date", Primitive.DATE),
          new Field("user_name", Primitive.STRING),
          new Field("action_name", Primitive.STRING),
          new Field("object_name", Primitive.STRING),
          new Field("outcome", Primitive.STRING),
          new Field("object_id", Primitive.STRING),
          new Field("old_value", Primitive.STRING),
          new Field("new_value", Primitive.STRING),
          new Field("request_params", new MapType(Primitive.STRING, Primitive.STRING)),
          new Field("request_id", Primitive.STRING));

  @Override
  public ObjectName name() {
    return NAME;
  }

  @Override
  public StructType columns() {
    return COLUMNS;
  }

  @Override
  public List<List<@Nullable Object>> rows(OperationContext context) {
    UUID metastore = context.lakehouse().metastore().id();
    return AuditLog.EVENTS.since(context.lakehouse(), null, Instant.EPOCH).stream()
        .filter(
            event ->
                context.user().equals(Access.ADMIN) || event.value().user().equals(context.user()))
        .map(event -> row(event, metastore))
        .toList();
  }

  private static List<@Nullable Object> row(Journaled<AuditEvent> recorded, UUID metastore) {
    AuditEvent event = recorded.value();
    return Arrays.asList(
        recorded.at(),
        LocalDate.ofInstant(recorded.at(), ZoneOffset.UTC),
        event.user(),
        event.action(),
        event.object(),
        event.outcome().name(),
        recorded.subject().equals(metastore) ? null : recorded.subject().toString(),
        event.oldValue(),
        event.newValue(),
        event.details(),
        Objects.toString(event.request(), null));
  }
}
