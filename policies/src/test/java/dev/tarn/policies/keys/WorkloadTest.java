package dev.tarn.policies.keys;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.Predicate;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkloadTest {
  /** One query for each letter, which names its column. */
  private static Workload of(String shapes) {
    return Workload.of(
        shapes
            .chars()
            .mapToObj(
                letter ->
                    new PastQuery(
                        Predicate.TRUE,
                        Set.of(ColumnPath.of(Character.toString(letter))),
                        false,
                        1,
                        0))
            .toList());
  }

  private static String active(String shapes) {
    return of(shapes).columns().stream()
        .map(ColumnPath::toString)
        .sorted()
        .collect(Collectors.joining());
  }

  @Test
  void aShapeThatHasStoppedIsLeftOut() {
    assertThat(active("a".repeat(40) + "b".repeat(12))).isEqualTo("b");
  }

  @Test
  void aBurstDoesNotEndALongHistory() {
    assertThat(active("a".repeat(500) + "b".repeat(50))).isEqualTo("ab");
  }

  @Test
  void aChangeThatHasJustBegunIsSettling() {
    assertThat(of("a".repeat(40) + "b".repeat(8)).settling()).isTrue();
    assertThat(of("a".repeat(40) + "b".repeat(12)).settling()).isFalse();
    assertThat(of("ab".repeat(20)).settling()).isFalse();
    assertThat(of("a".repeat(40) + "b").settling()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"20, 20", "50, 12", "12, 50", "10, 10", "200, 60"})
  void onceAShapeHasComeBackBothStay(int first, int second) {
    String history = ("a".repeat(first) + "b".repeat(second)).repeat(4);
    for (int length = first + second + 1; length <= history.length(); length++) {
      assertThat(active(history.substring(0, length))).as("after %d", length).isEqualTo("ab");
    }
  }

  @Test
  void anAlternationEndsToo() {
    assertThat(active(("a".repeat(20) + "b".repeat(20)).repeat(2) + "c".repeat(100)))
        .isEqualTo("c");
  }
}
