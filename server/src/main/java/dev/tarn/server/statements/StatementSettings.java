package dev.tarn.server.statements;

import io.quarkus.runtime.configuration.MemorySize;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;

/** What statements sent over REST may hold on the server. */
@ConfigMapping(prefix = "tarn.statements")
public interface StatementSettings {
  /** The others wait their turn. */
  @WithDefault("16")
  int maxRunning();

  @WithDefault("200")
  int maxOpenPerUser();

  @WithDefault("256M")
  MemorySize resultMemory();
}
