package dev.tarn.server.signin;

import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.context.RequestScoped;
import java.util.Objects;

/** Who sent the present request. */
@RequestScoped
public class SignedInUser {
  private final RoutingContext request;

  SignedInUser(RoutingContext request) {
    this.request = request;
  }

  public String name() {
    return Objects.requireNonNull(request.get(SignInFilter.USER), "This route needs no sign-in");
  }
}
