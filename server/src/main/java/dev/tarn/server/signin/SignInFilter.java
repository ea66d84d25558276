package dev.tarn.server.signin;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.server.http.ErrorReply;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Set;

/** Stands before every route, so that a new one cannot be left open by mistake. */
@Singleton
class SignInFilter {
  static final String USER = "dev.tarn.user";

  private static final int PRIORITY = 200;
  private static final String SCHEME = "Bearer ";
  private static final Set<String> OPEN_PATHS =
      Set.of("/q/health", "/q/health/ready", "/q/health/live", "/q/health/started");

  private final AdminToken adminToken;

  SignInFilter(AdminToken adminToken) {
    this.adminToken = adminToken;
  }

  void register(@Observes Filters filters) {
    filters.register(this::check, PRIORITY);
  }

  private void check(RoutingContext context) {
    if (OPEN_PATHS.contains(context.request().path())) {
      context.next();
      return;
    }
    String header = context.request().getHeader(HttpHeaders.AUTHORIZATION);
    if (header == null || !header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
      refuse(context, "Sign in with the header 'Authorization: Bearer TOKEN'.");
    } else if (!adminToken.matches(header.substring(SCHEME.length()).strip())) {
      refuse(context, "The token is not valid.");
    } else {
      context.put(USER, AdminToken.USER);
      context.next();
    }
  }

  private static void refuse(RoutingContext context, String message) {
    context.response().putHeader("WWW-Authenticate", "Bearer realm=\"tarn\"");
    ErrorReply.of(GeneralError.UNAUTHENTICATED.with(message)).send(context);
  }
}
