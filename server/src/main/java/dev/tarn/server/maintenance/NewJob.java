package dev.tarn.server.maintenance;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.jobs.JobTasks;
import dev.tarn.operations.jobs.Jobs;
import dev.tarn.operations.jobs.Schedule;
import dev.tarn.server.http.Requests;
import dev.tarn.sql.parser.Tokens;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A maintenance job as a request gives it. */
public record NewJob(
    @Nullable String name,
    @Nullable String securableType,
    @Nullable String securableName,
    boolean optimize,
    boolean optimizeFull,
    @Nullable List<String> clusterBy,
    boolean clusterByPrimaryKey,
    boolean vacuum,
    @Nullable Integer retentionHours,
    @Nullable Boolean retentionCheck,
    @Nullable String cron,
    @Nullable String timeZone,
    @Nullable Long everySeconds) {
  Jobs.Spec spec(OperationContext context) {
    List<ColumnPath> keys =
        MaintenanceApi.texts("cluster_by", clusterBy).stream().map(NewJob::column).toList();
    refuseIf(
        !optimize && (optimizeFull || clusterByPrimaryKey || !keys.isEmpty()),
        "Keys and optimize_full need optimize.");
    refuseIf(!vacuum && retentionHours != null, "retention_hours needs vacuum.");
    refuseIf(cron != null && everySeconds != null, "A job has cron or every_seconds, not both.");
    JobTasks tasks =
        new JobTasks(
            optimize ? new JobTasks.Optimize(optimizeFull, keys, clusterByPrimaryKey) : null,
            vacuum
                ? new JobTasks.Vacuuming(
                    retentionHours == null ? null : Duration.ofHours(retentionHours),
                    !Boolean.FALSE.equals(retentionCheck))
                : null);
    return new Jobs.Spec(
        Requests.required("name", name),
        MaintenanceApi.scope(
            context, securableType, Requests.required("securable_name", securableName)),
        tasks,
        schedule());
  }

  private @Nullable Schedule schedule() {
    if (cron != null) {
      return Schedule.cron(cron, MaintenanceApi.zone(timeZone));
    }
    return everySeconds == null ? null : Schedule.every(everySeconds, ChronoUnit.SECONDS);
  }

  private static ColumnPath column(String text) {
    Tokens tokens = new Tokens(text);
    ColumnPath column = new ColumnPath(tokens.dottedName());
    tokens.expectEnd();
    return column;
  }

  private static void refuseIf(boolean wrong, String message) {
    if (wrong) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(message);
    }
  }
}
