package dev.tarn.model.metastore;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a transaction did to one value. Null stands for not being there. */
public record Change<T>(@Nullable T before, @Nullable T after) {
  /** The value as it is now or, if it is gone, as it was. */
  public T either() {
    return after != null ? after : Objects.requireNonNull(before);
  }

  Change<T> undone() {
    return new Change<>(/* before= */ after, /* after= */ before);
  }
}
