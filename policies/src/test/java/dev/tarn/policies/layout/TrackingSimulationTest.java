package dev.tarn.policies.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.predicates.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The football-tracking workload, keyed by (day, player, clock), at a hundredth of its rows. */
class TrackingSimulationTest {
  private static final int FRAMES = 27;
  private static final int DAYS = 120;
  private static final int ROWS = 341 * 22 * FRAMES;

  /** The full workload makes 68 files of 4 MiB. */
  private static final long FOUR_MIB = ROWS / 68;

  private static List<List<Object>> day(int day, int frames) {
    int matches = new int[] {1, 1, 8, 5, 1, 2, 2}[day % 7];
    Random clocks = new Random(day * 31L + frames);
    List<List<Object>> rows = new ArrayList<>();
    for (int slot = 0; slot < matches; slot++) {
      int home = (day * 7 + slot * 2) % 20;
      int away = (day * 7 + slot * 2 + 1 + 2 * (day % 9)) % 20;
      for (int seat = 0; seat < 22; seat++) {
        int club = (day + slot) % 5 * 20 + (seat < 11 ? home : away);
        for (int frame = 0; frame < frames; frame++) {
          rows.add(List.of(day, (club * 11 + seat % 11) * 397 % 1100, clocks.nextInt(2700) * 2000));
        }
      }
    }
    return rows;
  }

  private static List<List<Object>> season(int frames) {
    return IntStream.range(0, DAYS).boxed().flatMap(day -> day(day, frames).stream()).toList();
  }

  private static SimulatedTable loaded(long target) {
    SimulatedTable table = new SimulatedTable(3, target);
    table.append(season(FRAMES));
    table.optimize(false);
    return table;
  }

  private static Predicate compare(int key, Predicate.Comparison comparison, int value) {
    return new Predicate.Compare(Term.of(SimulatedTable.key(key)), comparison, value);
  }

  private static double meanShare(SimulatedTable table, int values, IntFunction<Predicate> query) {
    return IntStream.range(0, values)
        .mapToDouble(value -> table.shareRead(query.apply(value)))
        .average()
        .orElseThrow();
  }

  private static double lateSprints(SimulatedTable table) {
    return meanShare(
        table,
        1100,
        player ->
            Predicate.and(
                List.of(
                    compare(0, Predicate.Comparison.GREATER_OR_EQUAL, 59),
                    compare(1, Predicate.Comparison.EQUAL, player),
                    compare(2, Predicate.Comparison.GREATER_OR_EQUAL, 4_050_000))));
  }

  private static boolean holdsOneDay(LayoutFile file) {
    return KeyRanges.isOneValue(file.statistics().range(SimulatedTable.key(0)));
  }

  @Test
  void oneLoadGivesEvenFilesThatPruneOnEveryKey() {
    SimulatedTable table = loaded(FOUR_MIB);
    assertThat(lateSprints(table)).isLessThan(0.06);
    assertThat(table.shareNearTarget()).isEqualTo(1.0);
    assertThat(table.rewritten).isEqualTo(table.appended);
    assertThat(table.optimize(true)).isZero();
  }

  @Test
  void smallerFilesSeparateTheDaysUnasked() {
    SimulatedTable table = loaded(FOUR_MIB / 4);
    assertThat(table.files()).allMatch(TrackingSimulationTest::holdsOneDay);
    assertThat(table.shareNearTarget()).isGreaterThan(0.9);
  }

  @Test
  void weightsMoveCutsToTheKeysThatQueriesUse() {
    SimulatedTable table = loaded(FOUR_MIB);
    IntFunction<Predicate> onePlayer = player -> compare(1, Predicate.Comparison.EQUAL, player);
    double even = meanShare(table, 1100, onePlayer);
    table.aimFor("second", new CutPreferences(List.of(1.0, 8.0, 1.0), List.of(), true), FOUR_MIB);
    assertThat(table.optimize(false)).isZero();
    assertThat(table.optimize(true)).isEqualTo(ROWS);
    assertThat(meanShare(table, 1100, onePlayer)).isLessThan(even / 3);
  }

  private static SimulatedTable appendedDaily(long target) {
    SimulatedTable table = new SimulatedTable(3, target);
    for (int day = 0; day < DAYS; day++) {
      table.append(day(day, FRAMES));
      table.optimize(false);
      assertThat(table.optimize(false)).isZero();
    }
    return table;
  }

  @Test
  void dailyAppendsAreRewrittenLessThanThreeTimes() {
    SimulatedTable table = appendedDaily(FOUR_MIB);
    assertThat((double) table.rewritten / table.appended).isLessThan(3);
    assertThat(lateSprints(table)).isLessThan(0.25);
  }

  @Test
  void separatedDaysAreNotMergedAgain() {
    SimulatedTable table = appendedDaily(FOUR_MIB / 4);
    assertThat((double) table.rewritten / table.appended).isLessThan(1.3);
    assertThat(table.files()).allMatch(TrackingSimulationTest::holdsOneDay);
  }

  @Test
  void aBackfillRoutedByTheTreeNeedsNoRewrite() {
    SimulatedTable table = loaded(FOUR_MIB);
    table.appendClustered(season(FRAMES / 5));
    assertThat(lateSprints(table)).isLessThan(0.10);
    assertThat(table.optimize(false)).isZero();
  }

  @Test
  void onePercentMoreLeavesTheFullFilesAlone() {
    SimulatedTable table = loaded(FOUR_MIB);
    List<LayoutFile> before = table.files();
    table.append(season(1).subList(0, ROWS / 100));
    assertThat(table.optimize(false)).isEqualTo(ROWS / 100);
    assertThat(table.files()).containsAll(before);
  }

  @Test
  void neighboursThatDeletesShrankAreMergedAndTheRestStay() {
    SimulatedTable table = loaded(FOUR_MIB);
    List<LayoutFile> untouched =
        table.files().stream().filter(file -> !file.box().startsWith("01")).toList();
    table.delete(file -> file.box().startsWith("01"), 0.8);
    table.optimize(false);
    assertThat(table.files()).containsAll(untouched).hasSizeLessThan(untouched.size() + 6);
    assertThat(table.shareNearTarget()).isEqualTo(1.0);
  }

  @Test
  void aNewTargetSplitsOrMergesBoxesButADoubledOneDoesNot() {
    SimulatedTable table = loaded(FOUR_MIB);
    table.aimFor("first", CutPreferences.even(3), FOUR_MIB * 2);
    assertThat(table.optimize(false)).isZero();
    for (long target : new long[] {FOUR_MIB / 3, FOUR_MIB * 4}) {
      table.aimFor("first", CutPreferences.even(3), target);
      assertThat(table.optimize(false)).isPositive();
      assertThat(table.shareNearTarget()).isGreaterThan(0.9);
      assertThat(Generation.of(table.files(), "first")).hasSize(1);
    }
  }
}
