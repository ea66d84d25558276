package dev.tarn.server.metastore;

import dev.tarn.model.metastore.Attachment;
import dev.tarn.model.metastore.Change;
import dev.tarn.model.metastore.ChangeTracker;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Journal;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.model.metastore.QueryRecord;
import dev.tarn.model.metastore.ResidentMetastore;
import io.quarkus.hibernate.orm.panache.Panache;
import io.quarkus.panache.common.Sort;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;

/** The metastore in H2. No other server can take the data directory, so memory stays true to it. */
@Singleton
class DatabaseMetastore extends ResidentMetastore {
  private static final int KEPT_QUERIES = 100_000;
  private static final int QUERIES_BETWEEN_TRIMS = 1_000;

  private static final int QUERIES_PER_REDACTION = 500;

  private final Database database;
  private final DatabaseJournal journal;
  private final UUID id;

  DatabaseMetastore(DataSource source) {
    database = new Database(source);
    journal = new DatabaseJournal(database);
    id =
        database
            .query("SELECT id FROM metastore", List.of(), row -> row.getObject("id", UUID.class))
            .get(0);
    load(
        database.inTransaction(
            () -> EntryRow.<EntryRow>listAll().stream().map(EntryRow::toEntry).toList()),
        database.inTransaction(
            () ->
                AttachmentRow.<AttachmentRow>listAll().stream()
                    .map(AttachmentRow::toAttachment)
                    .toList()));
  }

  @Override
  public UUID id() {
    return id;
  }

  @Override
  public Journal journal() {
    return journal;
  }

  @Override
  public synchronized <T> T transact(Function<MetastoreWriter, T> work) {
    T result = super.transact(work);
    database.forceToDisk();
    return result;
  }

  /** The statement's records in the journal share this commit. */
  @Override
  public void recordQuery(QueryRecord query) {
    journal.flushWith(
        () -> {
          QueryRow row = new QueryRow(query);
          row.persistAndFlush();
          if (row.ordinal() % QUERIES_BETWEEN_TRIMS == 0) {
            QueryRow.delete("ordinal <= ?1", row.ordinal() - KEPT_QUERIES);
          }
        });
  }

  @Override
  public List<QueryRecord> newestQueries(int limit) {
    return database.inTransaction(
        () ->
            QueryRow.findAll(Sort.descending("ordinal")).page(0, limit).<QueryRow>list().stream()
                .map(QueryRow::toRecord)
                .toList());
  }

  @Override
  public void redact(UnaryOperator<QueryRecord> edit) {
    for (long last = 0; last >= 0; ) {
      last = redactAfter(last, edit);
    }
    // A transaction may wait for the journal, and both for the database, so they go in this order.
    synchronized (this) {
      journal.whileIdle(database::rewriteFile);
    }
  }

  /** Gives the last ordinal that it came to, or -1 at the end. */
  private long redactAfter(long ordinal, UnaryOperator<QueryRecord> edit) {
    return database.inTransaction(
        () -> {
          List<QueryRow> rows =
              QueryRow.find("ordinal > ?1", Sort.ascending("ordinal"), ordinal)
                  .page(0, QUERIES_PER_REDACTION)
                  .list();
          rows.forEach(row -> row.redact(edit));
          return rows.isEmpty() ? -1 : rows.get(rows.size() - 1).ordinal();
        });
  }

  @Override
  protected <T> T store(Supplier<T> work, ChangeTracker changes) {
    return database.inTransaction(
        () -> {
          T result = work.get();
          for (Change<Entry> change : changes.entryChanges()) {
            if (change.after() == null) {
              EntryRow.deleteById(change.either().id());
            } else {
              Panache.getEntityManager().merge(new EntryRow(change.either()));
            }
          }
          for (Change<Attachment> change : changes.attachmentChanges()) {
            if (change.after() == null) {
              AttachmentRow.deleteById(AttachmentRow.Place.of(change.either()));
            } else {
              Panache.getEntityManager().merge(new AttachmentRow(change.either()));
            }
          }
          return result;
        });
  }

  /** After the parts that still write to the journal have stopped. */
  void stop(@Observes @Priority(Interceptor.Priority.LIBRARY_AFTER) ShutdownEvent event) {
    journal.close();
  }
}
