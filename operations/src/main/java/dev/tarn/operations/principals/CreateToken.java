package dev.tarn.operations.principals;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.model.names.Names;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes a token for a user. */
public final class CreateToken {
  private static final int MAX_TOKENS = 600;
  private static final int MAX_COMMENT = 1_000;
  private static final Duration LONGEST_LIFE = Duration.ofDays(36_500);

  /** The one sight of the secret that there will be. */
  public record Issued(String secret, AccessToken token) {
    @Override
    public String toString() {
      return "Token " + token.id();
    }
  }

  private CreateToken() {}

  /**
   * @param life null for a token that lasts until it is revoked
   */
  public static Issued run(
      OperationContext context, String user, @Nullable Duration life, @Nullable String comment) {
    AccessTokens.requireCharge(context, user);
    String name = Names.fold(user);
    if (Access.isAdministrator(name) && !Access.isAdministrator(context.user())) {
      throw Access.refusal(Privilege.MANAGE, name, "Only `admin` may make a token for `admin`.");
    }
    if (life != null && (life.isNegative() || life.compareTo(LONGEST_LIFE) > 0)) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "A token expires in 0 to %d days.".formatted(LONGEST_LIFE.toDays()));
    }
    if (comment != null && comment.length() > MAX_COMMENT) {
      throw GeneralError.LIMIT_EXCEEDED.with(
          "A token's comment may have %d characters.".formatted(MAX_COMMENT));
    }
    String secret = AccessTokens.newSecret();
    String hash = AccessTokens.hash(secret);
    long now = context.lakehouse().clock().millis();
    Long expiry = life == null ? null : now + life.toMillis();
    AccessToken token =
        new AccessToken(AccessTokens.idOf(hash), name, hash, comment, context.user(), now, expiry);
    Metastore metastore = context.lakehouse().metastore();
    UUID metastoreId = metastore.id();
    return metastore.transact(
        store -> {
          new Principals(store, metastoreId).require(Principal.Kind.USER, name);
          makeRoom(context, store, name);
          AccessTokens.STORED.put(store, metastoreId, token.id(), token);
          return new Issued(secret, token);
        });
  }

  private static void makeRoom(OperationContext context, MetastoreWriter store, String user) {
    UUID metastoreId = context.lakehouse().metastore().id();
    List<AccessToken> held = AccessTokens.of(store, metastoreId, user);
    if (held.size() >= MAX_TOKENS) {
      AccessToken expired =
          held.stream()
              .filter(token -> token.hasExpired(context.lakehouse().clock()))
              .findFirst()
              .orElseThrow(
                  () ->
                      GeneralError.LIMIT_EXCEEDED.with(
                          "%s has %d tokens, which is the limit. Revoke one first."
                              .formatted(Names.quote(user), MAX_TOKENS)));
      AccessTokens.STORED.remove(store, metastoreId, expired.id());
    }
  }
}
