package dev.tarn.operations.jobs;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.access.SecurableType;
import dev.tarn.operations.audit.Refusals;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.Caller;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Cancellation;
import dev.tarn.operations.history.Vacuum;
import dev.tarn.operations.maintenance.Contexts;
import dev.tarn.operations.maintenance.Failures;
import dev.tarn.operations.maintenance.Outcome;
import dev.tarn.operations.maintenance.ScopedNames;
import dev.tarn.operations.maintenance.Scopes;
import dev.tarn.operations.maintenance.Turns;
import dev.tarn.operations.tables.TableHandle;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** One run of a job. A table that fails does not stop the others. */
final class JobRun {
  private final Lakehouse lakehouse;
  private final Contexts contexts;
  private final Cancellation cancellation;
  private final ScopedNames.Named<Job> job;
  private final JobStep.Run run;

  /**
   * Prepares a run.
   *
   * @param requestedBy null for one on the job's schedule
   */
  JobRun(
      Lakehouse lakehouse,
      Contexts contexts,
      Cancellation cancellation,
      ScopedNames.Named<Job> job,
      @Nullable String requestedBy) {
    this.lakehouse = lakehouse;
    this.contexts = contexts;
    this.cancellation = cancellation;
    this.job = job;
    String user = Objects.requireNonNullElse(requestedBy, job.value().owner());
    run =
        new JobStep.Run(UUID.randomUUID(), job.value().id(), job.name(), user, requestedBy == null);
  }

  List<JobStep> run() {
    List<JobStep> steps = new ArrayList<>();
    for (Entry table : Scopes.tables(lakehouse.metastore(), job.scope())) {
      steps.addAll(Turns.take(lakehouse, table.id(), cancellation, () -> maintain(table.id())));
    }
    return steps;
  }

  private List<JobStep> maintain(UUID id) {
    Entry table = lakehouse.metastore().get(id).orElse(null);
    if (table == null || table.isDropped()) {
      return List.of();
    }
    List<JobStep> steps = new ArrayList<>();
    JobTasks.Optimize optimize = job.value().tasks().optimize();
    if (optimize != null) {
      boolean named = job.scope().type() == SecurableType.TABLE;
      steps.add(
          step(
              table,
              "OPTIMIZE",
              Map.of(),
              (context, handle) -> JobLayout.optimize(context, handle, optimize, named)));
    }
    JobTasks.Vacuuming vacuum = job.value().tasks().vacuum();
    if (vacuum != null) {
      steps.add(
          step(
              table,
              "VACUUM",
              Map.of(Vacuum.GUARD, Boolean.toString(vacuum.guarded())),
              (context, handle) -> {
                Vacuum.Report report =
                    Vacuum.run(
                        context, handle, new Vacuum.Options(vacuum.retention(), false, false));
                return Outcome.of(0)
                    .withMetric("number_of_deleted_files", report.files().size())
                    .withMetric("amount_of_data_deleted_bytes", report.bytes());
              }));
    }
    return steps;
  }

  private JobStep step(
      Entry table,
      String operation,
      Map<String, String> settings,
      BiFunction<OperationContext, TableHandle, Outcome> work) {
    ObjectName name = Entries.nameOf(lakehouse.metastore(), table);
    Instant start = lakehouse.clock().instant();
    Map<String, String> metrics = Map.of();
    String error = null;
    try (OperationContext context =
        contexts.begin(new Caller(run.user(), ZoneOffset.UTC, settings))) {
      metrics =
          Refusals.recording(
                  context, () -> work.apply(context, Scopes.open(context, table, Privilege.MODIFY)))
              .metrics();
    } catch (RuntimeException e) {
      cancellation.check();
      error = Failures.log("%s of %s by the job %s".formatted(operation, name, job.name()), e);
    }
    JobStep step =
        new JobStep(
            run, table.id(), name, operation, start, lakehouse.clock().instant(), error, metrics);
    JobStep.JOURNAL.append(lakehouse, run.jobId(), step);
    return step;
  }
}
