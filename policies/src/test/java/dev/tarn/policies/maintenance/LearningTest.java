package dev.tarn.policies.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.policies.layout.LayoutFile;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LearningTest {
  private static final Instant NOW = Instant.parse("2026-03-27T12:00:00Z");
  private static final Evaluation PAYS_TWICE =
      Evaluation.run("GOOD", "It pays.", Estimate.of(1000, 2000));

  @Test
  void workThatKeepsDisappointingIsOverruledUntilTheLessonFades() {
    Correction once = Correction.NONE.withBenefit(2000, 0, NOW);
    Correction twice = once.withBenefit(2000, 0, NOW);
    assertThat(Admission.corrected(PAYS_TWICE, once, NOW).worthRunning()).isTrue();
    assertThat(Admission.corrected(PAYS_TWICE, twice, NOW).code()).isEqualTo("BENEFIT_BELOW_COST");
    assertThat(Admission.corrected(PAYS_TWICE.withDeadline(NOW), twice, NOW).worthRunning())
        .isTrue();
    assertThat(Admission.corrected(PAYS_TWICE, twice, NOW.plus(Duration.ofDays(7))).worthRunning())
        .isTrue();
  }

  @Test
  void aChangeOfWorkloadDoesNotPassForAnEffect() {
    Effect effect =
        Effect.of(
            Map.of("a", new QueryCost(10, 1000, 0, 50), "b", new QueryCost(10, 9000, 0, 90)),
            Map.of("a", new QueryCost(3, 100, 0, 25), "c", new QueryCost(99, 9999, 0, 999)));
    assertThat(effect.before()).isEqualTo(new QueryCost(10, 1000, 0, 50));
    assertThat(effect.after()).isEqualTo(new QueryCost(3, 100, 0, 25));
    assertThat(effect.timeSaved()).isEqualTo(0.5);
  }

  @Test
  void middlingFilesAreMergedOnlyOnceQueriesPayForIt() {
    List<LayoutFile> files = files(10, 1 << 20);
    assertThat(judge(files, 0).code()).isEqualTo("TOO_FEW_QUERIES");
    assertThat(judge(files, 1).code()).isEqualTo("BENEFIT_BELOW_COST");
    assertThat(judge(files, 10).code()).isEqualTo("SMALL_FILES");
  }

  @Test
  void aLargeFileIsNotRewrittenForTheSakeOfTinyOnes() {
    List<LayoutFile> files = new ArrayList<>(files(8, 1000));
    files.add(new LayoutFile("large", 7 << 20, 100, 0, null, null, true));
    assertThat(judge(files, 3).estimate().costBytes()).isEqualTo(8000);
  }

  private static List<LayoutFile> files(int count, long bytes) {
    return IntStream.range(0, count)
        .mapToObj(i -> new LayoutFile("f" + i, bytes, 100, 0, null, null, true))
        .toList();
  }

  private static Evaluation judge(List<LayoutFile> files, long fullScans) {
    QueryCost usage =
        new QueryCost(fullScans, (double) LayoutFile.liveBytes(files), files.size(), 10);
    return new SmallFiles(List.of(files), files.size(), 16 << 20, usage).evaluate(false);
  }
}
