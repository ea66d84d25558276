package dev.tarn.server.signin;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.names.Names;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.principals.Principal;
import dev.tarn.operations.principals.Principals;
import io.quarkus.oidc.AccessTokenCredential;
import io.quarkus.oidc.TenantIdentityProvider;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Objects;
import java.util.regex.Pattern;
import org.eclipse.microprofile.jwt.Claims;
import org.eclipse.microprofile.jwt.JsonWebToken;

/** Signs in those who bring a JWT of the provider's, which Quarkus verifies. */
@Singleton
class OidcSignIn {
  private static final Pattern JWT = Pattern.compile("[\\w-]+\\.[\\w-]+\\.[\\w-]+");

  private final OidcSettings settings;
  private final TenantIdentityProvider provider;
  private final Metastore metastore;

  OidcSignIn(OidcSettings settings, TenantIdentityProvider provider, Metastore metastore) {
    this.settings = settings;
    this.provider = provider;
    this.metastore = metastore;
  }

  boolean recognizes(String token) {
    return settings.issuer().isPresent() && JWT.matcher(token).matches();
  }

  /** Fails with a {@link TarnException} that says why, but never quotes the token. */
  Uni<String> userOf(String token) {
    return Uni.createFrom()
        .deferred(() -> provider.authenticate(new AccessTokenCredential(token)))
        .onFailure()
        .transform(
            failure ->
                GeneralError.UNAUTHENTICATED.with(
                    "The token is not valid: it has expired, is not the provider's for this server, or the provider cannot be reached.",
                    failure))
        .map(identity -> user((JsonWebToken) identity.getPrincipal()));
  }

  private String user(JsonWebToken token) {
    if (!(token.getClaim(settings.userClaim()) instanceof String name)) {
      throw GeneralError.UNAUTHENTICATED.with(
          "The token lacks the claim " + settings.userClaim() + ".");
    }
    if (settings.userClaim().equals(Claims.email.name())
        && Objects.toString(token.getClaim(Claims.email_verified.name())).contains("false")) {
      throw GeneralError.UNAUTHENTICATED.with(
          "The provider has not verified the token's email address.");
    }
    // Whoever may name an account at the provider must not thereby rule the metastore.
    return Principals.of(metastore)
        .find(Principal.Kind.USER, name)
        .map(Principal::name)
        .filter(user -> !Access.isAdministrator(user))
        .orElseThrow(
            () ->
                GeneralError.UNAUTHENTICATED.with(
                    "There is no user %s who may sign in through the provider. See CREATE USER."
                        .formatted(Names.quote(name))));
  }
}
