package dev.tarn.server.maintenance;

import dev.tarn.operations.maintenance.LoopSettings;
import dev.tarn.operations.maintenance.Scheduler;
import dev.tarn.sql.engine.SessionContexts;
import dev.tarn.sql.engine.SqlEngine;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Starts and stops the background loop and the scheduled jobs with the server. */
@Singleton
class BackgroundMaintenance {
  private final Scheduler scheduler;

  BackgroundMaintenance(SqlEngine engine) {
    scheduler = new Scheduler(engine.lakehouse(), SessionContexts::new);
  }

  void start(@Observes StartupEvent event, MaintenanceSettings settings) {
    if (settings.enabled()) {
      scheduler.startLoop(
          new LoopSettings(settings.interval(), settings.hourlyBudget().asLongValue()));
    }
    scheduler.startJobs();
  }

  void stop(@Observes ShutdownEvent event) {
    scheduler.close();
  }
}
