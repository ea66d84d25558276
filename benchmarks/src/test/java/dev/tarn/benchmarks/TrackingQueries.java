package dev.tarn.benchmarks;

import java.time.LocalDate;
import java.util.Random;

/**
 * The tracking workload's two kinds of query, with values that vary and are the same in each run.
 */
final class TrackingQueries {
  private final Random random = new Random(1);

  /** One player over a month or more of the days that are loaded. */
  String byPlayerAndDate(int days) {
    return """
        SELECT match_date, count(*) AS sprints FROM tracking
        WHERE player = 'player-%04d' AND match_date >= DATE '%s' AND speed > 7 GROUP BY match_date"""
        .formatted(
            random.nextInt(1100), LocalDate.of(2026, 1, 1).plusDays(random.nextInt(days - 30)));
  }

  String byTeam() {
    int team = random.nextInt(100);
    return TrackingWorkload.TEAM
        .replace("league-2", "league-" + team / 20)
        .replace("047", "%03d".formatted(team));
  }
}
