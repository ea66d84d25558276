package dev.tarn.operations.principals;

import dev.tarn.model.metastore.Metastore;
import dev.tarn.operations.access.Rights;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.context.OperationContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists what is kept of tokens, by user and then by age. */
public final class ListTokens {
  private ListTokens() {}

  /**
   * @param user null for all that the caller is in charge of
   */
  public static List<AccessToken> run(OperationContext context, @Nullable String user) {
    Metastore metastore = context.lakehouse().metastore();
    if (user == null && Rights.of(context).manages(Securable.metastore(context))) {
      return AccessTokens.all(metastore, metastore.id());
    }
    String holder = user == null ? context.user() : user;
    AccessTokens.requireCharge(context, holder);
    String name = Principals.of(metastore).require(Principal.Kind.USER, holder).name();
    return AccessTokens.of(metastore, metastore.id(), name);
  }
}
