package dev.tarn.server.signin;

import dev.tarn.model.errors.GeneralError;
import io.smallrye.config.ConfigSourceContext;
import io.smallrye.config.ConfigSourceFactory;
import io.smallrye.config.ConfigValue;
import io.smallrye.config.PropertiesConfigSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.config.spi.ConfigSource;

/** Turns Tarn's settings for TLS and OIDC into those of Quarkus. */
public final class SignInConfiguration implements ConfigSourceFactory {
  /** Above application.properties, and below the environment. */
  private static final int ORDINAL = 275;

  @Override
  public Iterable<ConfigSource> getConfigSources(ConfigSourceContext settings) {
    Map<String, String> derived = new HashMap<>();
    if (hasBoth(settings, "tarn.tls.certificate", "tarn.tls.key")) {
      derived.put("quarkus.tls.https.key-store.pem.server.cert", "${tarn.tls.certificate}");
      derived.put("quarkus.tls.https.key-store.pem.server.key", "${tarn.tls.key}");
      derived.put("quarkus.tls.https.protocols", "TLSv1.3,TLSv1.2");
      derived.put("quarkus.http.tls-configuration-name", "https");
      derived.put("quarkus.http.insecure-requests", "disabled");
      derived.put("quarkus.http.ssl-port", "${tarn.port}");
    }
    if (hasBoth(settings, "tarn.oidc.issuer", "tarn.oidc.audience")) {
      derived.put("quarkus.oidc.tenant-enabled", "true");
      derived.put("quarkus.oidc.auth-server-url", "${tarn.oidc.issuer}");
      derived.put("quarkus.oidc.token.audience", "${tarn.oidc.audience}");
    }
    return List.of(new PropertiesConfigSource(derived, "Tarn's sign-in", ORDINAL));
  }

  /** Half of a pair would leave the server more open than was meant. */
  private static boolean hasBoth(ConfigSourceContext settings, String first, String second) {
    if (has(settings, first) != has(settings, second)) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "Set both %s and %s, or neither.".formatted(first, second));
    }
    return has(settings, first);
  }

  private static boolean has(ConfigSourceContext settings, String name) {
    ConfigValue setting = settings.getValue(name);
    return setting != null && setting.getValue() != null && !setting.getValue().isBlank();
  }
}
