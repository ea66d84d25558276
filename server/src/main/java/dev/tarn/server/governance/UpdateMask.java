package dev.tarn.server.governance;

import dev.tarn.model.errors.GeneralError;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The members that a PATCH changes. */
record UpdateMask(@Nullable Set<String> named) {
  /** {@code *} names all that can change. */
  static UpdateMask of(@Nullable String text, Set<String> changeable) {
    if (text == null || text.isBlank()) {
      return new UpdateMask(null);
    }
    Set<String> named = new HashSet<>(List.of(text.strip().split("\\s*,\\s*", -1)));
    if (named.remove("*")) {
      named.addAll(changeable);
    }
    if (!changeable.containsAll(named)) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "update_mask may name only %s, not '%s'."
              .formatted(String.join(", ", new TreeSet<>(changeable)), text));
    }
    return new UpdateMask(named);
  }

  /**
   * A member that the mask names and the body lacks is cleared. With no mask, what is given
   * changes.
   */
  boolean changes(String member, @Nullable Object given) {
    return named == null ? given != null : named.contains(member);
  }
}
