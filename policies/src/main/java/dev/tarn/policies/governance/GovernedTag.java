package dev.tarn.policies.governance;

import dev.tarn.model.metastore.Stamp;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A tag key that only chosen people may assign, and that policies may go by.
 *
 * @param values with none, the key is assigned without a value
 */
public record GovernedTag(
    UUID id,
    String key,
    @Nullable String description,
    List<String> values,
    Stamp created,
    Stamp updated) {
  public GovernedTag {
    values = List.copyOf(values);
  }

  public boolean allows(String value) {
    return values.isEmpty() ? value.isEmpty() : values.contains(value);
  }
}
