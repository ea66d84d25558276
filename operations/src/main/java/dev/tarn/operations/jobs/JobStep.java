package dev.tarn.operations.jobs;

import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.maintenance.FigureAccess;
import dev.tarn.operations.records.JournalKind;
import dev.tarn.operations.records.Journaled;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What one run of a job did to one table, by one operation.
 *
 * @param error the class of the error that ended it. Its text might quote a row.
 */
public record JobStep(
    Run run,
    UUID tableId,
    ObjectName table,
    String operation,
    Instant start,
    Instant end,
    @Nullable String error,
    Map<String, String> metrics) {
  /** A run of a job, as some user. */
  public record Run(UUID id, UUID jobId, String job, String user, boolean scheduled) {}

  static final JournalKind<JobStep> JOURNAL =
      new JournalKind<>("maintenance_job_step", 1, JobStep.class);

  /**
   * The newest steps on tables whose figures the caller may see, newest first.
   *
   * @param job null for every job
   */
  public static List<JobStep> newest(
      FigureAccess access, Lakehouse lakehouse, @Nullable UUID job, int limit) {
    return JOURNAL.newest(lakehouse, job, limit).stream()
        .map(Journaled::value)
        .filter(step -> access.allows(step.tableId()))
        .toList();
  }

  public String status() {
    return error == null ? "SUCCESSFUL" : "FAILED: " + error;
  }

  JobStep withoutFigures() {
    return new JobStep(run, tableId, table, operation, start, end, error, Map.of());
  }
}
