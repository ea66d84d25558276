package dev.tarn.operations.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleTest {
  private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
  private static final Instant FRIDAY_NOON = Instant.parse("2026-03-27T12:00:00Z");

  @ParameterizedTest
  @ValueSource(strings = {"0 4 * * SUN", "0 0 4 ? * SUN"})
  void cronFollowsItsZoneIntoSummerTime(String expression) {
    assertThat(Schedule.cron(expression, BERLIN).nextAfter(FRIDAY_NOON))
        .contains(Instant.parse("2026-03-29T02:00:00Z"));
  }

  @Test
  void aScheduleMayHaveNoRunLeft() {
    assertThat(Schedule.cron("0 0 4 1 1 ? 2020", BERLIN).nextAfter(FRIDAY_NOON)).isEmpty();
    assertThat(Schedule.cron("0 0 30 2 *", BERLIN).nextAfter(FRIDAY_NOON)).isEmpty();
  }
}
