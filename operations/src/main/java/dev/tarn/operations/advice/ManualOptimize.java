package dev.tarn.operations.advice;

import dev.tarn.model.metastore.Attachment;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.names.Names;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.jobs.Job;
import dev.tarn.operations.jobs.Jobs;
import dev.tarn.operations.maintenance.PredictiveSetting;
import dev.tarn.operations.maintenance.ScopedNames;
import dev.tarn.operations.maintenance.Scopes;
import dev.tarn.operations.records.AttachmentKind;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.policies.maintenance.Estimate;
import dev.tarn.policies.maintenance.Recommendation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/** Finds the jobs, ours or other schedulers', that do what predictive optimization does anyway. */
public final class ManualOptimize {
  /** When people last ran a plain OPTIMIZE, oldest first. */
  record Runs(List<Instant> times) {}

  private static final AttachmentKind<Runs> KIND =
      new AttachmentKind<>("manual_optimize", 1, Runs.class).unaudited().dispensable();
  private static final String KEY = "runs";
  private static final int KEPT = 100;

  /** So many in a week look like a schedule. */
  private static final int FEWEST_RUNS = 3;

  private ManualOptimize() {}

  /** Notes an OPTIMIZE statement. One that finds nothing to do leaves no other trace. */
  public static void note(OperationContext context, TableHandle table) {
    if (!table.isManaged()) {
      return;
    }
    Lakehouse lakehouse = context.lakehouse();
    lakehouse
        .metastore()
        .transact(
            store -> {
              List<Instant> times = new ArrayList<>(times(store, table.id()));
              times.add(lakehouse.clock().instant());
              Runs runs = new Runs(times.subList(Math.max(0, times.size() - KEPT), times.size()));
              store.get(table.id()).ifPresent(entry -> KIND.put(store, entry.id(), KEY, runs));
              return runs;
            });
  }

  static String stamp(Metastore store, Entry table) {
    return times(store, table.id())
        + " "
        + scheduled(store, table).stream().map(ScopedNames.Named::name).toList();
  }

  /** For a table that predictive optimization looks after. */
  static List<Recommendation> recommendations(Lakehouse lakehouse, Entry table) {
    Metastore store = lakehouse.metastore();
    List<Recommendation> found = new ArrayList<>();
    for (ScopedNames.Named<Job> job : scheduled(store, table)) {
      found.add(
          Recommendation.of(
                  Recommendation.Type.UNNEEDED_MANUAL_OPTIMIZE,
                  "The job %s runs %s, but predictive optimization looks after every table that it covers."
                      .formatted(
                          Names.quote(job.name()),
                          Objects.requireNonNull(job.value().schedule()).text()),
                  "DROP MAINTENANCE JOB " + Names.quote(job.name()))
              .withFigure("job", job.name()));
    }
    Instant since = lakehouse.clock().instant().minus(Estimate.HORIZON);
    long runs = times(store, table.id()).stream().filter(since::isBefore).count();
    if (runs >= FEWEST_RUNS) {
      found.add(
          Recommendation.of(
                  Recommendation.Type.UNNEEDED_MANUAL_OPTIMIZE,
                  "OPTIMIZE was run %d times in %d days, but predictive optimization looks after the table. Stop the job that runs it, or have it run this, which works only where that pays."
                      .formatted(runs, Estimate.HORIZON.toDays()),
                  "RUN PREDICTIVE OPTIMIZATION FOR TABLE " + Entries.nameOf(store, table).quoted())
              .withFigure("manual_runs", runs));
    }
    return found;
  }

  private static List<Instant> times(MetastoreReader store, UUID table) {
    return KIND.get(store, table, KEY).map(Runs::times).orElse(List.of());
  }

  /** A job on a schema or catalog is reported once, with its first table. */
  private static List<ScopedNames.Named<Job>> scheduled(Metastore store, Entry table) {
    List<ScopedNames.Named<Job>> found = new ArrayList<>();
    for (Securable level : Scopes.of(store, table).path()) {
      for (Attachment stored : store.attachments(level.id(), Jobs.NAMES.kind().name())) {
        Job job = Jobs.NAMES.kind().read(stored);
        if (job.schedule() != null
            && !job.paused()
            && job.tasks().isRoutine()
            && isFirstOfLookedAfter(store, level, table)) {
          found.add(new ScopedNames.Named<>(stored.key(), level, job));
        }
      }
    }
    return found;
  }

  private static boolean isFirstOfLookedAfter(Metastore store, Securable scope, Entry table) {
    return Scopes.firstTable(store, scope)
            .filter(first -> first.id().equals(table.id()))
            .isPresent()
        && Scopes.tables(store, scope).stream()
            .allMatch(
                each -> Scopes.isManaged(each) && PredictiveSetting.of(store, each).enabled());
  }
}
