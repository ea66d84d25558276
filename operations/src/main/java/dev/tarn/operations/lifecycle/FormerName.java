package dev.tarn.operations.lifecycle;

import dev.tarn.model.metastore.Change;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.model.metastore.TableDefinition;
import dev.tarn.operations.records.AttachmentKind;
import java.util.UUID;
import java.util.stream.Stream;

/** A name that a table once had, by which the query history may still know it. */
record FormerName(String name) {
  private static final AttachmentKind<FormerName> KIND =
      new AttachmentKind<>("former_name", 1, FormerName.class).unaudited().dispensable();

  static void note(MetastoreWriter store, Change<Entry> change) {
    Entry before = change.before();
    Entry after = change.after();
    if (before != null
        && after != null
        && before.definition() instanceof TableDefinition
        && !before.isDropped()
        && !before.name().equals(after.name())) {
      KIND.put(store, before.id(), before.name(), new FormerName(before.name()));
    }
  }

  static Stream<String> of(MetastoreReader store, UUID table) {
    return KIND.all(store, table).stream().map(FormerName::name);
  }
}
