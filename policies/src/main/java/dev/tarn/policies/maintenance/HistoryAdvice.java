package dev.tarn.policies.maintenance;

import dev.tarn.model.names.ObjectName;
import java.time.Duration;
import java.util.Optional;

/**
 * Whether a table's old versions cost more than they are used.
 *
 * @param historyBytes what the files of old versions take
 * @param oldestRead the age of the oldest version that a recent scan read; zero if none did
 */
public record HistoryAdvice(
    long liveBytes, long historyBytes, Duration retention, Duration oldestRead) {
  /** One OPTIMIZE leaves as much history as there is table, and that is no fault. */
  private static final int TOLERATED_MULTIPLE = 2;

  public boolean isCostly() {
    return historyBytes > liveBytes * TOLERATED_MULTIPLE;
  }

  /** A retention that still covers the reads, with up to a day to spare. */
  public Optional<Recommendation> shorterRetention(ObjectName table) {
    long days = oldestRead.toDays() + 1;
    if (!isCostly() || Duration.ofDays(days).compareTo(retention) >= 0) {
      return Optional.empty();
    }
    String use =
        oldestRead.isZero()
            ? "no recent scan has read one"
            : "no recent scan has gone back as much as " + Amounts.count(days, "day");
    return Optional.of(
        recommend(
            "They are kept for %s, but %s."
                .formatted(Amounts.count(retention.toHours(), "hour"), use),
            "ALTER TABLE %s SET TBLPROPERTIES ('delta.deletedFileRetentionDuration' = 'interval %d days')"
                .formatted(table.quoted(), days)));
  }

  /** For a table that nothing vacuums. */
  public Recommendation vacuum(ObjectName table, long expiredBytes) {
    return recommend(
        "Of that, %s is past its retention.".formatted(Amounts.bytes(expiredBytes)),
        "VACUUM " + table.quoted());
  }

  private Recommendation recommend(String why, String statement) {
    return Recommendation.of(
            Recommendation.Type.UNUSED_HISTORY,
            "Old versions take %s beside the table's %s. %s"
                .formatted(Amounts.bytes(historyBytes), Amounts.bytes(liveBytes), why),
            statement)
        .withFigure("history_bytes", historyBytes)
        .withFigure("table_bytes", liveBytes)
        .withFigure("retention_hours", retention.toHours());
  }
}
