package dev.tarn.server.maintenance;

import io.quarkus.runtime.configuration.MemorySize;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

/** How the background loop of predictive optimization works. */
@ConfigMapping(prefix = "tarn.maintenance")
public interface MaintenanceSettings {
  @WithDefault("true")
  boolean enabled();

  @WithDefault("1m")
  Duration interval();

  @WithDefault("16G")
  MemorySize hourlyBudget();
}
