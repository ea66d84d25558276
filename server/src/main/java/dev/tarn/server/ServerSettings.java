package dev.tarn.server;

import io.quarkus.runtime.configuration.MemorySize;
import io.smallrye.config.ConfigMapping;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;

/** The settings under {@code tarn.}; their defaults are in {@code application.properties}. */
@ConfigMapping(prefix = "tarn")
public interface ServerSettings {
  Path dataDir();

  String host();

  int port();

  /** What the executor may hold before it spills to disk. */
  Optional<MemorySize> memoryLimit();

  OptionalInt threads();

  MemorySize maxUploadSize();

  String logLevel();
}
