package dev.tarn.operations.principals;

import java.time.Clock;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a token. Times are in epoch milliseconds.
 *
 * @param hash SHA-256, which is enough for a secret of 192 random bits
 * @param expiresAt null if it never does
 */
public record AccessToken(
    String id,
    String user,
    String hash,
    @Nullable String comment,
    String createdBy,
    long createdAt,
    @Nullable Long expiresAt) {
  public boolean hasExpired(Clock clock) {
    return expiresAt != null && expiresAt <= clock.millis();
  }
}
