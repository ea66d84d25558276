package dev.tarn.operations.audit;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.storage.json.LogJson;
import dev.tarn.storage.schema.SchemaJson;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.table.CommitDescription;
import dev.tarn.storage.table.CommitListener;
import dev.tarn.storage.table.Snapshot;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Audits every commit to a table. */
public final class CommitAudit implements CommitListener {
  /** The other parameters are predicates, which may hold values of rows. */
  private static final Set<String> SHOWN_PARAMETERS =
      Set.of("mode", "version", "source", "sourceVersion", "name", "column", "status");

  private final Lakehouse lakehouse;

  public CommitAudit(Lakehouse lakehouse) {
    this.lakehouse = lakehouse;
  }

  @Override
  public void committed(@Nullable Snapshot before, Snapshot after, CommitDescription description) {
    Optional<Trail> trail = Trail.running();
    trail.ifPresent(running -> running.committed(after.location(), description.operation()));
    Dataset table = Dataset.at(lakehouse, after.location());
    if (before == null && after.location().startsWith(lakehouse.dataDirectory())) {
      // The event of the table's new entry tells of this one.
      return;
    }
    Map<String, String> details = new TreeMap<>(description.parameters());
    details.keySet().retainAll(SHOWN_PARAMETERS);
    details.putAll(description.metrics());
    Map<String, Object> was = before == null ? Map.of() : facts(before);
    Map<String, Object> is = facts(after);
    AuditEvent event =
        new AuditEvent(
            description.user(),
            trail.map(running -> running.actor().request()).orElse(null),
            AuditEvent.action(description.operation()),
            table.shown(),
            AuditEvent.Outcome.SUCCESS,
            before == null ? null : difference(was, is),
            difference(is, was),
            details);
    AuditLog.EVENTS.appendLater(lakehouse, table.subject(lakehouse), event);
  }

  /** A version's number and its definition. */
  static Map<String, Object> facts(Snapshot snapshot) {
    TableMetadata metadata = snapshot.metadata();
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("version", snapshot.version());
    facts.put("columns", LogJson.parse(SchemaJson.write(metadata.schema())).required("fields"));
    facts.put("comment", Objects.toString(metadata.description(), ""));
    facts.put("properties", metadata.properties());
    facts.put("partition_columns", metadata.partitionColumns());
    facts.put(
        "clustering_columns",
        snapshot.clusteringKeys().stream().map(ColumnPath::toString).toList());
    return facts;
  }

  private static String difference(Map<String, Object> facts, Map<String, Object> others) {
    Map<String, Object> different = new LinkedHashMap<>(facts);
    different.entrySet().removeIf(fact -> fact.getValue().equals(others.get(fact.getKey())));
    return LogJson.write(different);
  }
}
