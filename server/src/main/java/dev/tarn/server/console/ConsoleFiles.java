package dev.tarn.server.console;

import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.StaticHandler;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Map;

/** Serves the console's files. They hold no data, so they come before the check of the token. */
@Singleton
class ConsoleFiles {
  private static final int PRIORITY = 300;
  private static final String PREFIX = "/console/";
  private static final String RESOURCES = "dev/tarn";

  /** Only this server's files may load or run, and no other page may frame the console. */
  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
              + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
          "Cross-Origin-Opener-Policy",
          "same-origin",
          "Referrer-Policy",
          "no-referrer",
          "X-Content-Type-Options",
          "nosniff",
          "X-Frame-Options",
          "DENY",
          // The names hold no version, so a browser must ask whether its copy is still good.
          "Cache-Control",
          "no-cache");

  private final StaticHandler files =
      StaticHandler.create(RESOURCES).setIncludeHidden(false).setDefaultContentEncoding("UTF-8");

  void register(@Observes Filters filters) {
    filters.register(this::serve, PRIORITY);
  }

  /**
   * An API client, which names a type of content and does not ask for HTML, is answered in JSON.
   */
  private static boolean wantsPage(HttpServerRequest request) {
    return request.getHeader(HttpHeaders.CONTENT_TYPE) == null
        || String.valueOf(request.getHeader(HttpHeaders.ACCEPT)).contains("text/html");
  }

  private void serve(RoutingContext context) {
    String path = context.request().path();
    HttpMethod method = context.request().method();
    if (!method.equals(HttpMethod.GET) && !method.equals(HttpMethod.HEAD)) {
      context.next();
    } else if (path.equals("/") && wantsPage(context.request())) {
      context.reroute(PREFIX + "index.html");
    } else if (path.matches(PREFIX + "([\\w-]+/)*[\\w-]+(\\.\\w+)+")) {
      context.response().headers().addAll(HEADERS);
      files.handle(context);
    } else {
      context.next();
    }
  }
}
