package dev.tarn.model.metastore;

import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A metastore for tests. A transaction works on a copy, which replaces the original. */
public final class InMemoryMetastore implements Metastore {
  private final UUID id = UUID.randomUUID();
  private final Deque<QueryRecord> queries = new ConcurrentLinkedDeque<>();
  private volatile State committed = new State(Map.of());

  @Override
  public UUID id() {
    return id;
  }

  @Override
  public synchronized <T> T transact(Function<MetastoreWriter, T> work) {
    State copy = new State(new HashMap<>(committed.entries));
    T result = work.apply(copy);
    committed = copy;
    return result;
  }

  @Override
  public void recordQuery(QueryRecord query) {
    queries.addFirst(query);
  }

  @Override
  public List<QueryRecord> newestQueries(int limit) {
    return queries.stream().limit(limit).toList();
  }

  @Override
  public Optional<Entry> get(UUID entryId) {
    return committed.get(entryId);
  }

  @Override
  public Optional<Entry> find(Namespace namespace, @Nullable UUID parent, String name) {
    return committed.find(namespace, parent, name);
  }

  @Override
  public List<Entry> list(Namespace namespace, @Nullable UUID parent, String after, int limit) {
    return committed.list(namespace, parent, after, limit);
  }

  @Override
  public List<Entry> all(Namespace namespace) {
    return committed.all(namespace);
  }

  @Override
  public List<Entry> dropped() {
    return committed.dropped();
  }

  private record State(Map<UUID, Entry> entries) implements MetastoreWriter {
    @Override
    public Optional<Entry> get(UUID id) {
      return Optional.ofNullable(entries.get(id));
    }

    @Override
    public Optional<Entry> find(Namespace namespace, @Nullable UUID parent, String name) {
      return children(namespace, parent).filter(entry -> entry.name().equals(name)).findAny();
    }

    @Override
    public List<Entry> list(Namespace namespace, @Nullable UUID parent, String after, int limit) {
      return children(namespace, parent)
          .filter(entry -> entry.name().compareTo(after) > 0)
          .sorted(Comparator.comparing(Entry::name))
          .limit(limit)
          .toList();
    }

    private Stream<Entry> children(Namespace namespace, @Nullable UUID parent) {
      return all(namespace).stream()
          .filter(entry -> !entry.isDropped() && Objects.equals(entry.parent(), parent));
    }

    @Override
    public List<Entry> all(Namespace namespace) {
      return entries.values().stream().filter(entry -> entry.namespace() == namespace).toList();
    }

    @Override
    public List<Entry> dropped() {
      return entries.values().stream().filter(Entry::isDropped).toList();
    }

    @Override
    public void put(Entry entry) {
      entries.put(entry.id(), entry);
    }

    @Override
    public void delete(UUID id) {
      entries.remove(id);
    }
  }
}
