package dev.tarn.server.signin;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.operations.principals.AccessTokens;
import dev.tarn.server.http.ErrorReply;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Stands before every route, so that a new one cannot be left open by mistake. */
@Singleton
class SignInFilter {
  static final String USER = "dev.tarn.user";

  private static final int PRIORITY = 200;
  private static final String SCHEME = "Bearer ";
  private static final Set<String> OPEN_PATHS =
      Set.of("/q/health", "/q/health/ready", "/q/health/live", "/q/health/started");

  /** The contract and its viewer, which hold nothing of this server's. */
  private static final Pattern CONTRACT =
      Pattern.compile("/q/openapi(\\.json|\\.yaml)?|/q/swagger-ui(/|/\\w[\\w.-]*)?");

  private final AdminToken adminToken;
  private final Metastore metastore;
  private final Clock clock;

  SignInFilter(AdminToken adminToken, Metastore metastore, Clock clock) {
    this.adminToken = adminToken;
    this.metastore = metastore;
    this.clock = clock;
  }

  void register(@Observes Filters filters) {
    filters.register(this::check, PRIORITY);
  }

  private void check(RoutingContext context) {
    if (OPEN_PATHS.contains(context.request().path())
        || CONTRACT.matcher(context.request().path()).matches()) {
      context.next();
      return;
    }
    String header = context.request().getHeader(HttpHeaders.AUTHORIZATION);
    if (header == null || !header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
      refuse(context, "Sign in with the header 'Authorization: Bearer TOKEN'.");
      return;
    }
    Optional<String> user = userOf(header.substring(SCHEME.length()).strip());
    if (user.isEmpty()) {
      refuse(context, "The token is not valid.");
      return;
    }
    context.put(USER, user.get());
    context.next();
  }

  /** Asked for every request, so that a revoked token ends an open connection too. */
  private Optional<String> userOf(String token) {
    return adminToken.matches(token)
        ? Optional.of(AdminToken.USER)
        : AccessTokens.userOf(metastore, clock, token);
  }

  private static void refuse(RoutingContext context, String message) {
    context.response().putHeader("WWW-Authenticate", "Bearer realm=\"tarn\"");
    ErrorReply.of(GeneralError.UNAUTHENTICATED.with(message)).send(context);
  }
}
