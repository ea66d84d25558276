package dev.tarn.operations.principals;

import dev.tarn.model.metastore.Metastore;
import dev.tarn.operations.access.AccessError;
import dev.tarn.operations.context.OperationContext;
import java.util.UUID;
import java.util.stream.Stream;

/** Revokes tokens. The next request that offers one is refused, even on an open connection. */
public final class RevokeToken {
  private RevokeToken() {}

  /** Takes a token's id, or the token itself, as one that has leaked may be all that is known. */
  public static void one(OperationContext context, String idOrSecret) {
    Metastore metastore = context.lakehouse().metastore();
    UUID metastoreId = metastore.id();
    AccessToken token =
        Stream.of(idOrSecret, AccessTokens.idOf(AccessTokens.hash(idOrSecret)))
            .flatMap(id -> AccessTokens.STORED.get(metastore, metastoreId, id).stream())
            .findFirst()
            .orElseThrow(
                () ->
                    AccessError.TOKEN_DOES_NOT_EXIST.with(
                        "There is no token with that id. SHOW TOKENS lists them."));
    AccessTokens.requireCharge(context, token.user());
    metastore.transact(
        store -> {
          AccessTokens.STORED.remove(store, metastoreId, token.id());
          return token;
        });
  }

  public static void allOf(OperationContext context, String user) {
    AccessTokens.requireCharge(context, user);
    Metastore metastore = context.lakehouse().metastore();
    UUID metastoreId = metastore.id();
    metastore.transact(
        store -> {
          String name =
              new Principals(store, metastoreId).require(Principal.Kind.USER, user).name();
          AccessTokens.removeAll(store, metastoreId, name);
          return name;
        });
  }
}
