package dev.tarn.operations.audit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.model.metastore.Attachment;
import dev.tarn.model.metastore.Audit;
import dev.tarn.model.metastore.CatalogDefinition;
import dev.tarn.model.metastore.Definition;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.ForwardingReader;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.SchemaDefinition;
import dev.tarn.model.metastore.Stamp;
import dev.tarn.model.metastore.TableDefinition;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Grants;
import dev.tarn.operations.principals.Principals;
import dev.tarn.storage.json.LogJson;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The metastore as it was, as far as access goes: the present one, with audited changes undone. It
 * answers for entries by id, and for grants and principals.
 */
final class PastMetastore extends ForwardingReader {
  private static final Set<String> KINDS =
      Set.of(Grants.ON_OBJECT.name(), Principals.STORED.name());
  private static final Pattern ENTRY_ACTION =
      Pattern.compile("(?:create|update|delete|undrop)(Catalog|Schema|Table|View)");
  private static final Stamp LONG_AGO = new Stamp(Access.SYSTEM, Instant.EPOCH);

  private final MetastoreReader present;
  private final Map<UUID, Optional<Entry>> entries = new HashMap<>();
  private final Map<Shelf, Map<String, Attachment>> attachments = new HashMap<>();

  private record Shelf(UUID subject, String kind) {}

  PastMetastore(MetastoreReader present) {
    this.present = present;
  }

  /** Whether an event may have changed who can read a table. */
  static boolean bearsOnAccess(AuditEvent event) {
    return event.outcome() == AuditEvent.Outcome.SUCCESS
        && (KINDS.contains(event.details().getOrDefault(AuditEvent.KIND, ""))
            || (ENTRY_ACTION.matcher(event.action()).matches()
                && (hasOwner(event.oldValue()) || hasOwner(event.newValue()))));
  }

  /** Takes the events that bear on access, newest first. */
  void undo(UUID subject, AuditEvent event) {
    String old = event.oldValue();
    String kind = event.details().get(AuditEvent.KIND);
    if (kind == null) {
      entries.put(
          subject,
          Optional.ofNullable(old)
              .map(json -> entry(subject, event.action(), LogJson.parse(json))));
      return;
    }
    String key = event.details().getOrDefault(AuditEvent.KEY, "");
    if (old == null) {
      shelf(subject, kind).remove(key);
    } else {
      shelf(subject, kind).put(key, new Attachment(subject, kind, key, "{\"value\":" + old + "}"));
    }
  }

  @Override
  public Optional<Entry> get(UUID id) {
    return entries.computeIfAbsent(id, present::get);
  }

  @Override
  public Optional<Attachment> attachment(UUID subject, String kind, String key) {
    return Optional.ofNullable(shelf(subject, kind).get(key));
  }

  @Override
  public List<Attachment> attachments(UUID subject, String kind) {
    return List.copyOf(shelf(subject, kind).values());
  }

  @Override
  protected <T> T ask(Function<MetastoreReader, T> question) {
    throw new UnsupportedOperationException("The past is known by id only");
  }

  private Map<String, Attachment> shelf(UUID subject, String kind) {
    return attachments.computeIfAbsent(
        new Shelf(subject, kind),
        unused -> {
          Map<String, Attachment> byKey = new TreeMap<>();
          present
              .attachments(subject, kind)
              .forEach(attachment -> byKey.put(attachment.key(), attachment));
          return byKey;
        });
  }

  /** A table's first commit is called createTable too, but tells of no entry. */
  private static boolean hasOwner(@Nullable String value) {
    return value != null && LogJson.parse(value).has("owner");
  }

  private static Entry entry(UUID id, String action, JsonNode facts) {
    Definition definition =
        action.endsWith("Catalog")
            ? new CatalogDefinition()
            : action.endsWith("Schema")
                ? new SchemaDefinition()
                : new TableDefinition(Path.of(""), true, List.of());
    String parent = LogJson.text(facts, "parent_id");
    String name = LogJson.requiredText(facts, "name");
    return new Entry(
        id,
        parent == null ? null : UUID.fromString(parent),
        name.substring(name.lastIndexOf('.') + 1),
        LogJson.requiredText(facts, "owner"),
        null,
        Map.of(),
        new Audit(LONG_AGO, LONG_AGO, facts.path("dropped").asBoolean() ? LONG_AGO : null),
        definition);
  }
}
