package dev.tarn.operations.maintenance;

import dev.tarn.operations.advice.HealthHistory;
import dev.tarn.operations.advice.Recommendations;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.jobs.Job;
import dev.tarn.operations.jobs.JobStep;
import dev.tarn.operations.jobs.JobTasks;
import dev.tarn.operations.jobs.Jobs;
import dev.tarn.operations.jobs.Schedule;
import dev.tarn.operations.records.Journaled;
import dev.tarn.policies.maintenance.Decision;
import dev.tarn.policies.maintenance.FileHealth;
import dev.tarn.policies.maintenance.QuietHours;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The columns of what maintenance reports. */
public final class Reports {
  /** A job, with when its schedule will run it. */
  public record PlannedJob(ScopedNames.Named<Job> named, @Nullable Instant nextRun) {
    public static PlannedJob of(OperationContext context, ScopedNames.Named<Job> job) {
      return new PlannedJob(job, Jobs.nextRun(context.lakehouse().metastore(), job).orElse(null));
    }

    Optional<JobTasks.Optimize> optimize() {
      return Optional.ofNullable(named.value().tasks().optimize());
    }

    Optional<JobTasks.Vacuuming> vacuum() {
      return Optional.ofNullable(named.value().tasks().vacuum());
    }
  }

  private static final double MILLIS_PER_HOUR = 3_600_000;

  public static final Columns<Decision> DECISION =
      new Columns<Decision>()
          .text("operation_type", Decision::type)
          .text("decision", Decision::verdict)
          .text("reason", Decision::reason)
          .text("reason_code", Decision::code)
          .map("figures", decision -> decision.evaluation().figures())
          .count("estimated_cost_bytes", decision -> decision.evaluation().estimate().costBytes())
          .count(
              "estimated_benefit_bytes",
              decision -> decision.evaluation().estimate().benefitBytes())
          .time("deadline", decision -> decision.evaluation().deadline())
          .map("operation_metrics", Decision::metrics)
          .time("evaluated_at", Decision::at);

  public static final Columns<RunPredictiveOptimization.Row> PASS =
      new Columns<RunPredictiveOptimization.Row>()
          .text("table_name", RunPredictiveOptimization.Row::table)
          .including(DECISION, RunPredictiveOptimization.Row::decision);

  public static final Columns<Recommendations.Row> RECOMMENDATION =
      new Columns<Recommendations.Row>()
          .table(Recommendations.Row::table, Recommendations.Row::tableId)
          .text("recommendation_type", row -> row.recommendation().type())
          .text("evidence", row -> row.recommendation().evidence())
          .text("statement", row -> row.recommendation().statement())
          .map("figures", row -> row.recommendation().figures())
          .time("evaluated_at", Recommendations.Row::at);

  public static final Columns<Journaled<HealthHistory.Sample>> FILE_HEALTH =
      new Columns<Journaled<HealthHistory.Sample>>()
          .time("snapshot_time", Journaled::at)
          .count("table_version", sample -> sample.value().version())
          .including(health(), sample -> sample.value().health());

  public static final Columns<PlannedJob> JOB =
      new Columns<PlannedJob>()
          .including(Reports.<Job>scoped(), PlannedJob::named)
          .text("owner", job -> job.named().value().owner())
          .flag("optimize", job -> job.optimize().isPresent())
          .flag("optimize_full", job -> job.optimize().filter(JobTasks.Optimize::full).isPresent())
          .list("cluster_by", job -> job.optimize().map(JobTasks.Optimize::keys).orElse(List.of()))
          .flag(
              "cluster_by_primary_key",
              job -> job.optimize().filter(JobTasks.Optimize::byPrimaryKey).isPresent())
          .flag("vacuum", job -> job.vacuum().isPresent())
          .real(
              "retention_hours",
              job ->
                  job.vacuum()
                      .map(JobTasks.Vacuuming::retention)
                      .map(time -> time.toMillis() / MILLIS_PER_HOUR)
                      .orElse(null))
          .text(
              "schedule",
              job ->
                  Optional.ofNullable(job.named().value().schedule())
                      .map(Schedule::text)
                      .orElse(null))
          .flag("paused", job -> job.named().value().paused())
          .time("next_run_time", PlannedJob::nextRun);

  public static final Columns<JobStep> JOB_STEP =
      new Columns<JobStep>()
          .text("job_name", step -> step.run().job())
          .text("run_id", step -> step.run().id())
          .table(JobStep::table, JobStep::tableId)
          .text("operation_type", JobStep::operation)
          .text("operation_status", JobStep::status)
          .map("operation_metrics", JobStep::metrics)
          .time("start_time", JobStep::start)
          .time("end_time", JobStep::end)
          .text("run_as", step -> step.run().user())
          .flag("scheduled", step -> step.run().scheduled());

  public static final Columns<ScopedNames.Named<QuietHours>> QUIET_WINDOW =
      Reports.<QuietHours>scoped()
          .text("from_time", window -> window.value().from())
          .text("to_time", window -> window.value().to())
          .list("days", window -> window.value().days())
          .text("time_zone", window -> window.value().zone());

  private Reports() {}

  public static Columns<ActionHistory.Row> actions(Lakehouse lakehouse) {
    return OperationsHistoryTable.columns(lakehouse.metastore().id().toString());
  }

  private static Columns<FileHealth> health() {
    return new Columns<FileHealth>()
        .count("file_count", FileHealth::files)
        .count("total_bytes", FileHealth::bytes)
        .count("target_file_bytes", FileHealth::target)
        .count("small_file_count", FileHealth::smallFiles)
        .count("large_file_count", FileHealth::largeFiles)
        .count("min_file_bytes", health -> health.percentiles().get(0))
        .count("p25_file_bytes", health -> health.percentiles().get(1))
        .count("median_file_bytes", health -> health.percentiles().get(2))
        .count("p75_file_bytes", health -> health.percentiles().get(3))
        .count("max_file_bytes", health -> health.percentiles().get(4));
  }

  private static <T> Columns<ScopedNames.Named<T>> scoped() {
    return new Columns<ScopedNames.Named<T>>()
        .text("name", ScopedNames.Named::name)
        .text("securable_type", named -> named.scope().type())
        .text("securable_name", named -> named.scope().fullName());
  }
}
