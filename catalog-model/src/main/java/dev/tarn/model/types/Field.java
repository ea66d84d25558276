package dev.tarn.model.types;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A column or a struct's field.
 *
 * @param metadata Delta's field metadata, as JSON values: strings, longs, doubles, booleans, lists
 *     and maps
 */
public record Field(String name, DataType type, boolean nullable, Map<String, Object> metadata) {
  public static final String COMMENT = "comment";

  public Field {
    metadata = Collections.unmodifiableMap(new LinkedHashMap<>(metadata));
  }

  public Field(String name, DataType type) {
    this(name, type, true, Map.of());
  }

  public Field withName(String newName) {
    return new Field(newName, type, nullable, metadata);
  }

  public Field withType(DataType newType) {
    return new Field(name, newType, nullable, metadata);
  }

  public Field withNullable(boolean newNullable) {
    return new Field(name, type, newNullable, metadata);
  }

  /** Sets one metadata entry; null removes it. */
  public Field withMetadata(String key, @Nullable Object value) {
    Map<String, Object> changed = new LinkedHashMap<>(metadata);
    if (value == null) {
      changed.remove(key);
    } else {
      changed.put(key, value);
    }
    return new Field(name, type, nullable, changed);
  }

  public @Nullable String metadataText(String key) {
    return metadata.get(key) instanceof String text ? text : null;
  }
}
