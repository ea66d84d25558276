package dev.tarn.operations.catalogs;

import dev.tarn.model.metastore.Entry;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A change to an entry's name, comment or properties. */
@FunctionalInterface
public interface EntryEdit {
  EntryEdit NONE = entry -> entry;

  Entry applyTo(Entry entry);

  default EntryEdit then(EntryEdit next) {
    return entry -> next.applyTo(applyTo(entry));
  }

  static EntryEdit rename(String name) {
    return entry -> entry.movedTo(entry.parent(), name);
  }

  static EntryEdit comment(@Nullable String comment) {
    return entry -> entry.withComment(comment);
  }

  static EntryEdit properties(Map<String, String> set, Collection<String> unset) {
    return entry -> {
      Map<String, String> properties = new HashMap<>(entry.properties());
      unset.forEach(properties::remove);
      properties.putAll(set);
      return entry.withProperties(properties);
    };
  }
}
