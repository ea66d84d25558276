package dev.tarn.operations.audit;

import dev.tarn.model.metastore.Entry;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.records.JournalKind;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * Adds to {@code system.access.audit}. Changes to the metastore, commits to tables, reads and
 * refusals get there by themselves. Details must hold no value of a row, and no token.
 */
public final class AuditLog {
  static final Duration RETENTION = Duration.ofDays(365);

  /** By age only: a bound on their number would let a flood of events push out the others. */
  static final JournalKind<AuditEvent> EVENTS =
      new JournalKind<>("audit", 1, AuditEvent.class)
          .keeping(Integer.MAX_VALUE)
          .keepingFor(RETENTION);

  private AuditLog() {}

  /** The ids of the statements and requests that have read or changed an object. */
  public static Set<UUID> statementsOn(Lakehouse lakehouse, UUID object) {
    Set<UUID> statements = new HashSet<>();
    EVENTS.scan(
        lakehouse,
        object,
        Instant.EPOCH,
        Instant.ofEpochMilli(Long.MAX_VALUE),
        event -> Optional.ofNullable(event.value().request()).ifPresent(statements::add));
    return statements;
  }

  /**
   * Durably records something that the caller did.
   *
   * @param action in lower camel case, such as {@code eraseRows}
   * @param object a full name as users write it
   */
  public static void record(
      OperationContext context, String action, String object, Map<String, String> details) {
    Lakehouse lakehouse = context.lakehouse();
    EVENTS.append(
        lakehouse,
        lakehouse.metastore().id(),
        AuditEvent.of(context.actor(), action, object, details));
  }

  /** The same for an entry, whose id the event then carries. */
  public static void record(
      OperationContext context, String action, Entry object, Map<String, String> details) {
    Lakehouse lakehouse = context.lakehouse();
    String name = EntryFacts.name(lakehouse.metastore()::get, object);
    EVENTS.append(lakehouse, object.id(), AuditEvent.of(context.actor(), action, name, details));
  }
}
