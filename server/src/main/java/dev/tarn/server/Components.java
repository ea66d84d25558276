package dev.tarn.server;

import dev.tarn.server.signin.AdminToken;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Clock;

/** Builds the parts that know nothing of the container. */
@Singleton
class Components {
  @Produces
  @Singleton
  Clock clock() {
    return Clock.systemUTC();
  }

  @Produces
  @Singleton
  AdminToken adminToken(ServerSettings settings) {
    return AdminToken.load(settings.adminToken(), settings.dataDir());
  }
}
