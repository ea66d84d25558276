package dev.tarn.operations.audit;

import dev.tarn.model.metastore.ChangeTracker;
import dev.tarn.model.metastore.ForwardingReader;
import dev.tarn.model.metastore.Journal;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.model.metastore.QueryRecord;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.records.Journaled;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A metastore each of whose transactions adds its own changes to the audit log, or fails. */
public final class AuditedMetastore extends ForwardingReader implements Metastore {
  private final Metastore store;
  private final Lakehouse lakehouse;
  private final Trail trail;

  public AuditedMetastore(Metastore store, Lakehouse lakehouse, Trail trail) {
    this.store = store;
    this.lakehouse = lakehouse;
    this.trail = trail;
  }

  @Override
  public <T> T transact(Function<MetastoreWriter, T> work) {
    return store.transact(
        writer -> {
          ChangeTracker changes = new ChangeTracker(writer);
          T result = work.apply(changes);
          List<Journaled<AuditEvent>> events =
              new ChangeEvents(lakehouse, changes, trail.actor()).all();
          if (!events.isEmpty()) {
            AuditLog.EVENTS.append(lakehouse, events);
            trail.changed(changes);
          }
          return result;
        });
  }

  @Override
  public UUID id() {
    return store.id();
  }

  @Override
  public Journal journal() {
    return lakehouse.journal();
  }

  @Override
  public void recordQuery(QueryRecord query) {
    store.recordQuery(query);
  }

  @Override
  public List<QueryRecord> newestQueries(int limit) {
    return store.newestQueries(limit);
  }

  @Override
  public void redact(UnaryOperator<QueryRecord> edit) {
    store.redact(edit);
  }

  @Override
  protected <T> T ask(Function<MetastoreReader, T> question) {
    return question.apply(store);
  }
}
