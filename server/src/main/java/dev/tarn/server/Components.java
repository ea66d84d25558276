package dev.tarn.server;

import dev.tarn.model.metastore.Metastore;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.executor.ExecutorSettings;
import dev.tarn.server.signin.AdminToken;
import dev.tarn.sql.engine.SqlEngine;
import io.quarkus.runtime.configuration.MemorySize;
import jakarta.enterprise.inject.Disposes;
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
    return AdminToken.load(settings.dataDir());
  }

  @Produces
  @Singleton
  Lakehouse lakehouse(ServerSettings settings, Metastore metastore, Clock clock) {
    ExecutorSettings defaults = ExecutorSettings.defaults();
    ExecutorSettings executor =
        new ExecutorSettings(
            settings.memoryLimit().map(MemorySize::asLongValue).orElse(defaults.memoryLimitBytes()),
            settings.threads().orElse(defaults.threads()));
    return Lakehouse.open(settings.dataDir(), metastore, clock, executor);
  }

  @Produces
  @Singleton
  SqlEngine sqlEngine(Lakehouse lakehouse) {
    return new SqlEngine(lakehouse);
  }

  void close(@Disposes Lakehouse lakehouse) {
    lakehouse.close();
  }
}
