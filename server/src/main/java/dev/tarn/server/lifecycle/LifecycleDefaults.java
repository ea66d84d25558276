package dev.tarn.server.lifecycle;

import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.lifecycle.LifecycleConfiguration;
import dev.tarn.policies.lifecycle.LifecycleSettings;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.config.ConfigMapping;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.time.Duration;
import java.util.Optional;

/** Hands the server's settings to life cycles, before the background loop starts. */
@Singleton
class LifecycleDefaults {
  @ConfigMapping(prefix = "tarn.lifecycle")
  public interface Configured {
    Optional<Duration> gracePeriod();

    Optional<Double> hotPrice();

    Optional<Double> archivePrice();
  }

  void start(
      @Observes @Priority(Interceptor.Priority.APPLICATION) StartupEvent event,
      Lakehouse lakehouse,
      Configured configured) {
    LifecycleSettings usual = LifecycleSettings.DEFAULT;
    LifecycleConfiguration.startWith(
        lakehouse,
        new LifecycleSettings(
            configured.gracePeriod().orElse(usual.gracePeriod()),
            configured.hotPrice().orElse(usual.hotPrice()),
            configured.archivePrice().orElse(usual.archivePrice())));
  }
}
