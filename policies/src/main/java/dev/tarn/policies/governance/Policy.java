package dev.tarn.policies.governance;

import dev.tarn.model.metastore.Stamp;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A rule for the present and future tables of a catalog or schema, or for one table.
 *
 * @param id stays when the policy is replaced
 * @param name in lower case
 */
public record Policy(
    UUID id,
    String name,
    @Nullable String comment,
    PolicyTerms terms,
    Stamp created,
    Stamp updated) {
  public PolicyType type() {
    return terms.body().type();
  }
}
