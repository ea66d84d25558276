package dev.tarn.server.signin;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.util.Optional;

/** The OpenID Connect provider whose tokens sign users in, if there is one. */
@ConfigMapping(prefix = "tarn.oidc")
public interface OidcSettings {
  Optional<String> issuer();

  /** What a token must have been issued for. */
  Optional<String> audience();

  /** The claim that holds the name of Tarn's user. */
  @WithDefault("email")
  String userClaim();
}
