package dev.tarn.operations.audit;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.names.Names;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.access.Rights;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.catalogs.CatalogError;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.principals.Principal;
import dev.tarn.operations.principals.Principals;
import dev.tarn.operations.records.JournalKind;
import dev.tarn.operations.records.Journaled;
import dev.tarn.operations.system.SystemTables;
import dev.tarn.storage.json.LogJson;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who could and who did read a table on a day in UTC. */
public final class TableReaders {
  public static final StructType COLUMNS =
      StructType.of(
          new Field("user_name", Primitive.STRING),
          new Field("could_read", Primitive.BOOLEAN),
          new Field("did_read", Primitive.BOOLEAN),
          new Field("reads", Primitive.LONG),
          new Field("first_read", Primitive.TIMESTAMP),
          new Field("last_read", Primitive.TIMESTAMP));

  private final Lakehouse lakehouse;
  private final Instant start;
  private final Instant end;
  private final Set<String> could = new HashSet<>();
  private final Map<String, List<Instant>> reads = new HashMap<>();

  private TableReaders(Lakehouse lakehouse, LocalDate day) {
    this.lakehouse = lakehouse;
    start = day.atStartOfDay(ZoneOffset.UTC).toInstant();
    end = start.plus(Duration.ofDays(1));
  }

  /** The name stands for the table that has it now, and for any that has had it since that day. */
  public static List<List<@Nullable Object>> run(
      OperationContext context, ObjectName name, LocalDate day) {
    if (!SystemTables.showsAllRows(context, AuditTable.NAME)) {
      throw Access.refusal(
          Privilege.SELECT,
          AuditTable.NAME.toString(),
          "User %s has not been granted SELECT on %s."
              .formatted(Names.quote(context.user()), AuditTable.NAME.quoted()));
    }
    Instant now = context.lakehouse().clock().instant();
    LocalDate first =
        LocalDate.ofInstant(now.minus(AuditLog.RETENTION), ZoneOffset.UTC).plusDays(1);
    LocalDate last = LocalDate.ofInstant(now, ZoneOffset.UTC);
    if (day.isBefore(first) || day.isAfter(last)) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "The audit log covers the days from %s to %s, and not %s.".formatted(first, last, day));
    }
    return new TableReaders(context.lakehouse(), day).rows(name);
  }

  private List<List<@Nullable Object>> rows(ObjectName name) {
    Set<UUID> tables = new HashSet<>();
    Entries.find(lakehouse.metastore(), Namespace.RELATION, name)
        .ifPresent(entry -> tables.add(entry.id()));
    Deque<Journaled<AuditEvent>> newestFirst = new ArrayDeque<>();
    AuditLog.EVENTS.scan(
        lakehouse,
        null,
        start,
        JournalKind.END_OF_TIME,
        recorded -> {
          if (PastMetastore.bearsOnAccess(recorded.value())) {
            newestFirst.push(recorded);
            String old = recorded.value().oldValue();
            if (old != null
                && recorded.value().action().matches("[a-z]+(Table|View)")
                && name.toString().equals(LogJson.text(LogJson.parse(old), "name"))) {
              tables.add(recorded.subject());
            }
          }
        });
    if (tables.isEmpty()) {
      throw CatalogError.TABLE_OR_VIEW_NOT_FOUND.with(
          "No table or view has had the name %s since that day.".formatted(name.quoted()));
    }
    replay(newestFirst, tables);
    tables.forEach(table -> AuditLog.EVENTS.scan(lakehouse, table, start, end, this::noteRead));
    return Stream.concat(could.stream(), reads.keySet().stream())
        .distinct()
        .sorted()
        .map(this::row)
        .toList();
  }

  /** Looks at every state that the metastore was in during the day. */
  private void replay(Deque<Journaled<AuditEvent>> newestFirst, Set<UUID> tables) {
    PastMetastore past = new PastMetastore(lakehouse.metastore());
    Journaled<AuditEvent> later = null;
    for (Journaled<AuditEvent> change : newestFirst) {
      // No one could see the states between the changes of one transaction.
      boolean sameTransaction =
          later != null
              && later.at().equals(change.at())
              && Objects.equals(later.value().request(), change.value().request());
      if (change.at().isBefore(end) && !sameTransaction) {
        tables.forEach(table -> noteWhoMay(past, table));
      }
      past.undo(change.subject(), change.value());
      later = change;
    }
    tables.forEach(table -> noteWhoMay(past, table));
  }

  private void noteWhoMay(PastMetastore past, UUID id) {
    UUID metastore = lakehouse.metastore().id();
    Entry table = past.get(id).orElse(null);
    if (table == null || table.isDropped() || !table.audit().created().at().isBefore(end)) {
      return;
    }
    Securable securable = Securable.of(past, metastore, table);
    for (Principal user : new Principals(past, metastore).all()) {
      if (user.kind() == Principal.Kind.USER
          && !could.contains(user.name())
          && Rights.of(past, metastore, user.name()).may(Privilege.SELECT, securable)) {
        could.add(user.name());
      }
    }
  }

  private void noteRead(Journaled<AuditEvent> recorded) {
    AuditEvent event = recorded.value();
    if (event.action().equals(AuditEvent.READ_TABLE)
        && event.outcome() == AuditEvent.Outcome.SUCCESS) {
      reads.computeIfAbsent(event.user(), unused -> new ArrayList<>()).add(recorded.at());
    }
  }

  private List<@Nullable Object> row(String user) {
    List<Instant> times = reads.getOrDefault(user, List.of());
    return Arrays.asList(
        user,
        could.contains(user),
        !times.isEmpty(),
        (long) times.size(),
        times.stream().min(Comparator.naturalOrder()).orElse(null),
        times.stream().max(Comparator.naturalOrder()).orElse(null));
  }
}
