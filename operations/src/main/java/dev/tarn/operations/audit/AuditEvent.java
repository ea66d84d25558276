package dev.tarn.operations.audit;

import dev.tarn.model.names.Names;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One row of {@code system.access.audit}, but for its time and its object's id.
 *
 * @param oldValue JSON, like the new value; null where there was or is none
 */
record AuditEvent(
    String user,
    @Nullable UUID request,
    String action,
    String object,
    Outcome outcome,
    @Nullable String oldValue,
    @Nullable String newValue,
    Map<String, String> details) {

  static final String READ_TABLE = "readTable";

  /** The detail that names the view or function through which a table was read. */
  static final String THROUGH = "through";

  /** The details that say which attachment changed. */
  static final String KIND = "kind";

  static final String KEY = "key";

  enum Outcome {
    SUCCESS,
    DENIED,
    FAILED
  }

  static AuditEvent of(Actor actor, String action, String object, Map<String, String> details) {
    return new AuditEvent(
        actor.user(),
        actor.request(),
        action,
        object,
        Outcome.SUCCESS,
        null,
        null,
        new TreeMap<>(details));
  }

  /** Makes {@code addColumns} of {@code ADD COLUMNS}. */
  static String action(String words) {
    String joined = words.matches("[a-z][A-Za-z]*") ? words : EntryFacts.capitalized(words);
    return joined.isEmpty() ? joined : Names.fold(joined.substring(0, 1)) + joined.substring(1);
  }

  AuditEvent withOutcome(Outcome other) {
    return new AuditEvent(user, request, action, object, other, oldValue, newValue, details);
  }

  AuditEvent withoutValues() {
    return new AuditEvent(user, request, action, object, outcome, null, null, Map.of());
  }

  AuditEvent withValues(@Nullable String before, @Nullable String after) {
    return new AuditEvent(user, request, action, object, outcome, before, after, details);
  }
}
