package dev.tarn.policies.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.model.types.Primitive;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;

class LifecycleTest {
  private static final Instant NOW = Instant.parse("2026-03-31T10:00:00Z");
  private static final TimeColumn AT = new TimeColumn(ColumnPath.of("at"), Primitive.TIMESTAMP);
  private static final TimeColumn DAY = new TimeColumn(ColumnPath.of("day"), Primitive.DATE);
  private static final Source POLICY = new Source("1", "p", "CATALOG main");

  private static Directive directive(
      Source source, Effect effect, int days, TimeColumn... columns) {
    return new Directive(source, effect, new Age(days, Age.Unit.DAYS), List.of(columns), null);
  }

  private static Lifecycle of(Directive... directives) {
    return Lifecycle.of(List.of(directives), List.of());
  }

  private static boolean expires(Lifecycle lifecycle, int daysOld) {
    return lifecycle
        .expired(NOW)
        .predicate()
        .mustMatch(column -> ColumnRange.only(NOW.minus(Duration.ofDays(daysOld))));
  }

  @Test
  void theEarliestExpiryWins() {
    for (int own : List.of(10, 200)) {
      Lifecycle both =
          of(
              directive(POLICY, Effect.DELETE, 90, AT),
              directive(Source.TABLE, Effect.DELETE, own, AT));
      int earliest = Math.min(own, 90);
      assertThat(expires(both, earliest)).isFalse();
      assertThat(expires(both, earliest + 1)).isTrue();
      assertThat(both.expired(NOW).strictest().source())
          .isEqualTo(own < 90 ? Source.TABLE : POLICY);
    }
  }

  @Test
  void aMinimumOutranksEveryExpiryAndIsReported() {
    Lifecycle lifecycle =
        of(
            directive(Source.TABLE, Effect.DELETE, 10, AT),
            directive(POLICY, Effect.RETAIN, 50, AT));
    assertThat(expires(lifecycle, 49)).isFalse();
    assertThat(expires(lifecycle, 51)).isTrue();
    assertThat(lifecycle.expired(NOW).cutoff()).isEqualTo(NOW.minus(Duration.ofDays(50)));
    assertThat(lifecycle.conflicts(NOW))
        .containsExactly(
            "RETAIN ROWS 50 DAYS AFTER at (policy p on CATALOG main) outranks DELETE ROWS 10 DAYS AFTER at (the table's own rule)");
  }

  @Test
  void whatCannotBeJudgedKeepsRows() {
    TimeColumn text = new TimeColumn(ColumnPath.of("s"), Primitive.STRING);
    Directive own = directive(Source.TABLE, Effect.DELETE, 1, AT);
    for (Lifecycle lifecycle :
        List.of(
            of(directive(POLICY, Effect.DELETE, 1)),
            of(directive(POLICY, Effect.DELETE, 1, AT, DAY)),
            of(directive(POLICY, Effect.DELETE, 1, text)),
            of(own, directive(POLICY, Effect.RETAIN, 1)))) {
      assertThat(lifecycle.expired(NOW).isNone()).isTrue();
      assertThat(lifecycle.problems()).hasSize(1);
    }
    assertThat(Lifecycle.of(List.of(own), List.of(POLICY)).expired(NOW).isNone()).isTrue();
    assertThat(of(own).expired(NOW).predicate().mayMatch(column -> ColumnRange.ALL_NULL)).isFalse();
    assertThat(of(own).expired(NOW).predicate().mustMatch(column -> ColumnRange.UNKNOWN)).isFalse();
  }

  @Test
  void aDateMustHaveEndedAndAShortMonthKeepsRowsLonger() {
    assertThat(DAY.bound(new Age(1, Age.Unit.DAYS).cutoff(NOW)))
        .isEqualTo(LocalDate.parse("2026-03-30"));
    assertThat(new Age(1, Age.Unit.MONTHS).cutoff(NOW)).isEqualTo("2026-02-28T10:00:00Z");
    assertThatThrownBy(() -> Age.of(-1, Age.Unit.DAYS)).hasMessageContaining("from 0 to");
    assertThatThrownBy(() -> Age.of(1L << 32, Age.Unit.YEARS)).hasMessageContaining("from 0 to");
  }
}
