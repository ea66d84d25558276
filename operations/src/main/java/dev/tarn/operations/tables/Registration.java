package dev.tarn.operations.tables;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.model.types.StructType;

/** Stores facts about a table along with its creation, so that it is never seen without them. */
@FunctionalInterface
public interface Registration {
  Registration NONE = (store, table, schema) -> {};

  /** {@code schema} has its physical names. A replacement that is tried again calls this again. */
  void register(MetastoreWriter store, Entry table, StructType schema);

  default Registration then(Registration next) {
    return (store, table, schema) -> {
      register(store, table, schema);
      next.register(store, table, schema);
    };
  }
}
