package dev.tarn.model.metastore;

import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A metastore for tests, which stores nothing. */
public final class InMemoryMetastore extends ResidentMetastore {
  private final UUID id = UUID.randomUUID();
  private final Deque<AtomicReference<QueryRecord>> queries = new ConcurrentLinkedDeque<>();
  private final Journal journal = new MemoryJournal();

  @Override
  public UUID id() {
    return id;
  }

  @Override
  public Journal journal() {
    return journal;
  }

  @Override
  public void recordQuery(QueryRecord query) {
    queries.addFirst(new AtomicReference<>(query));
  }

  @Override
  public List<QueryRecord> newestQueries(int limit) {
    return queries.stream().limit(limit).map(AtomicReference::get).toList();
  }

  @Override
  public void redact(UnaryOperator<QueryRecord> edit) {
    queries.forEach(query -> query.updateAndGet(edit));
  }

  @Override
  protected <T> T store(Supplier<T> work, ChangeTracker changes) {
    return work.get();
  }
}
