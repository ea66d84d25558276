package dev.tarn.model.metastore;

import java.util.UUID;

/** A metastore inside a transaction. Its reads see its own changes. */
public interface MetastoreWriter extends MetastoreReader {
  /** Adds the entry, or replaces the one that has its id. */
  void put(Entry entry);

  /** Forgets an entry for good, if it is there. Callers delete its children first. */
  void delete(UUID id);
}
