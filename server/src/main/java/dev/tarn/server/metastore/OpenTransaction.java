package dev.tarn.server.metastore;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.model.metastore.Namespace;
import io.quarkus.hibernate.orm.panache.Panache;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The metastore as the present thread's database transaction sees it. */
final class OpenTransaction implements MetastoreWriter {
  private static final String LIVE_CHILD = "namespace = ?1 and parentId = ?2 and droppedAt is null";

  @Override
  public Optional<Entry> get(UUID id) {
    return EntryRow.<EntryRow>findByIdOptional(id).map(EntryRow::toEntry);
  }

  @Override
  public Optional<Entry> find(Namespace namespace, @Nullable UUID parent, String name) {
    return EntryRow.find(
            LIVE_CHILD + " and name = ?3", namespace.name(), EntryRow.parentKey(parent), name)
        .<EntryRow>firstResultOptional()
        .map(EntryRow::toEntry);
  }

  @Override
  public List<Entry> list(Namespace namespace, @Nullable UUID parent, String after, int limit) {
    return entries(
        EntryRow.find(
                LIVE_CHILD + " and name > ?3 order by namespace, parentId, name",
                namespace.name(),
                EntryRow.parentKey(parent),
                after)
            .page(0, limit)
            .list());
  }

  @Override
  public List<Entry> all(Namespace namespace) {
    return entries(EntryRow.list("namespace", namespace.name()));
  }

  @Override
  public List<Entry> dropped() {
    return entries(EntryRow.list("droppedAt is not null"));
  }

  @Override
  public void put(Entry entry) {
    Panache.getEntityManager().merge(new EntryRow(entry));
  }

  @Override
  public void delete(UUID id) {
    EntryRow.deleteById(id);
  }

  private static List<Entry> entries(List<EntryRow> rows) {
    return rows.stream().map(EntryRow::toEntry).toList();
  }
}
