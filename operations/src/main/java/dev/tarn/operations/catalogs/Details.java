package dev.tarn.operations.catalogs;

import dev.tarn.model.metastore.Entry;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The comment and properties that an object is created with. */
public record Details(@Nullable String comment, Map<String, String> properties) {
  public static final Details NONE = new Details(null, Map.of());

  public Details {
    properties = Map.copyOf(properties);
  }

  public Entry applyTo(Entry entry) {
    return entry.withComment(comment).withProperties(properties);
  }
}
