package dev.tarn.server.metastore;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.metastore.QueryRecord;
import io.quarkus.hibernate.orm.panache.Panache;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.panache.common.Sort;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The metastore in H2. */
@Singleton
class DatabaseMetastore implements Metastore {
  private static final int REMEMBERED_LOOKUPS = 10_000;
  private static final int KEPT_QUERIES = 100_000;
  private static final int QUERIES_BETWEEN_TRIMS = 1_000;

  private final OpenTransaction store = new OpenTransaction();
  private final DataSource database;

  /** Look-ups since the last change. A reader that a change overtakes fills the map it replaced. */
  private volatile Map<Lookup, Optional<Entry>> found = new ConcurrentHashMap<>();

  private record Lookup(Namespace namespace, @Nullable UUID parent, String name) {}

  DatabaseMetastore(DataSource database) {
    this.database = database;
  }

  @Override
  public UUID id() {
    return inTransaction(
        () ->
            Panache.getSession()
                .createNativeQuery("SELECT id FROM metastore", UUID.class)
                .getSingleResult());
  }

  /** A lock in this process is enough, as no other server can take the data directory. */
  @Override
  public synchronized <T> T transact(Function<MetastoreWriter, T> work) {
    T result;
    try {
      result = inTransaction(() -> work.apply(store));
    } finally {
      found = new ConcurrentHashMap<>();
    }
    forceToDisk();
    return result;
  }

  @Override
  public void recordQuery(QueryRecord query) {
    QuarkusTransaction.requiringNew()
        .run(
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
    return inTransaction(
        () ->
            QueryRow.findAll(Sort.descending("ordinal")).page(0, limit).<QueryRow>list().stream()
                .map(QueryRow::toRecord)
                .toList());
  }

  @Override
  public Optional<Entry> get(UUID id) {
    return inTransaction(() -> store.get(id));
  }

  @Override
  public Optional<Entry> find(Namespace namespace, @Nullable UUID parent, String name) {
    Map<Lookup, Optional<Entry>> known = found;
    Lookup lookup = new Lookup(namespace, parent, name);
    Optional<Entry> entry =
        known.containsKey(lookup)
            ? known.getOrDefault(lookup, Optional.empty())
            : inTransaction(() -> store.find(namespace, parent, name));
    if (known.size() < REMEMBERED_LOOKUPS) {
      known.putIfAbsent(lookup, entry);
    }
    return entry;
  }

  @Override
  public List<Entry> list(Namespace namespace, @Nullable UUID parent, String after, int limit) {
    return inTransaction(() -> store.list(namespace, parent, after, limit));
  }

  @Override
  public List<Entry> all(Namespace namespace) {
    return inTransaction(() -> store.all(namespace));
  }

  @Override
  public List<Entry> dropped() {
    return inTransaction(store::dropped);
  }

  private static <T> T inTransaction(Callable<T> work) {
    return QuarkusTransaction.requiringNew().call(work);
  }

  /** H2 hands a commit to the operating system, which a power cut could still lose. */
  private void forceToDisk() {
    try (Connection connection = database.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute("CHECKPOINT SYNC");
    } catch (SQLException e) {
      throw GeneralError.IO_ERROR.with(
          "The change was made, but could not be forced to disk: " + e.getMessage(), e);
    }
  }
}
