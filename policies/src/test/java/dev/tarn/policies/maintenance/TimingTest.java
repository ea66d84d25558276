package dev.tarn.policies.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimingTest {
  private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
  private static final Instant FRIDAY_NOON = Instant.parse("2026-03-27T12:00:00Z");

  @ParameterizedTest
  @CsvSource({
    "22:00, 06:00, 2026-03-27T20:59:59Z, false",
    "22:00, 06:00, 2026-03-27T21:00:00Z, true",
    "22:00, 06:00, 2026-03-28T04:59:00Z, true",
    "22:00, 06:00, 2026-03-28T05:00:00Z, false",
    "22:00, 06:00, 2026-03-27T03:00:00Z, false",
    "08:00, 18:00, 2026-03-27T16:59:00Z, true",
    "08:00, 18:00, 2026-03-27T17:00:00Z, false",
    "08:00, 18:00, 2026-03-28T12:00:00Z, false",
    "00:00, 00:00, 2026-03-27T22:59:00Z, true",
    "00:00, 00:00, 2026-03-27T23:00:00Z, false"
  })
  void aWindowBelongsToTheDayOnWhichItStarts(String from, String to, Instant at, boolean quiet) {
    QuietHours hours = QuietHours.parse(from, to, List.of("fri"), BERLIN);
    assertThat(hours.days()).containsExactly(DayOfWeek.FRIDAY);
    assertThat(hours.contains(at)).isEqualTo(quiet);
  }

  @Test
  void backOffDoublesUpToSixHours() {
    assertThat(
            Stream.iterate(BackOff.NONE.failed(FRIDAY_NOON), last -> last.failed(FRIDAY_NOON))
                .limit(100)
                .map(each -> Duration.between(FRIDAY_NOON, each.retryAt()).toMinutes())
                .distinct())
        .containsExactly(2L, 4L, 8L, 16L, 32L, 64L, 128L, 256L, 360L);
  }
}
