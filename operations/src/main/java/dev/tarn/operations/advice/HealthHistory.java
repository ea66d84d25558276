package dev.tarn.operations.advice;

import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.maintenance.FigureAccess;
import dev.tarn.operations.records.JournalKind;
import dev.tarn.operations.records.Journaled;
import dev.tarn.policies.maintenance.FileHealth;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The sizes of each table's files over time: a sample whenever a survey finds them changed. */
public final class HealthHistory {
  /** The files of one version. */
  public record Sample(long version, FileHealth health) {}

  static final JournalKind<Sample> SAMPLES = new JournalKind<>("file_health", 1, Sample.class);

  private HealthHistory() {}

  /**
   * The newest samples that the caller may see, newest first.
   *
   * @param table null for every table
   */
  public static List<Journaled<Sample>> newest(
      FigureAccess access, Lakehouse lakehouse, @Nullable UUID table, int limit) {
    return SAMPLES.newest(lakehouse, table, limit).stream()
        .filter(sample -> access.allows(sample.subject()))
        .toList();
  }
}
