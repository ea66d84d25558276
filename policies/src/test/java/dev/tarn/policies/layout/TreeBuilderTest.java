package dev.tarn.policies.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TreeBuilderTest {
  private final Random random = new Random(7);

  private static List<List<Object>> rows(int count, IntFunction<Object[]> row) {
    return IntStream.range(0, count).mapToObj(i -> Arrays.asList(row.apply(i))).toList();
  }

  private static Collection<List<List<Object>>> boxes(
      List<List<Object>> rows, CutPreferences preferences, double rowsPerFile) {
    KeySample sample = new KeySample(preferences.weights().size(), rows, rows.size());
    return SimulatedTable.route(TreeBuilder.build(sample, preferences, rowsPerFile), rows).values();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 7, 68, 101})
  void makesAnyNumberOfEvenBoxesFromSkewedKeys(int count) {
    List<List<Object>> rows =
        rows(count * 100, i -> new Object[] {Math.exp(30 * random.nextDouble()), "id" + i * i});
    assertThat(boxes(rows, CutPreferences.even(2), 100))
        .hasSize(count)
        .allMatch(box -> box.size() == 100);
  }

  @Test
  void nullsNanAndBothZerosFindBoxesOfTheirOwn() {
    Object[] special = {null, Double.NaN, 0.0, -0.0};
    List<List<Object>> rows =
        rows(
            10_000,
            i -> new Object[] {i % 5 < 4 ? special[i % 5] : (Object) random.nextGaussian()});
    Collection<List<List<Object>>> boxes = boxes(rows, CutPreferences.even(1), 500);
    assertThat(boxes).allMatch(box -> box.size() >= 250 && box.size() <= 1000);
    assertThat(boxes)
        .filteredOn(box -> KeyRanges.isOneValue(SimulatedTable.range(box, 0)))
        .hasSize(16);
  }

  @Test
  void aValueThatHoldsNearlyEveryRowIsSpreadApartFromTheRest() {
    List<List<Object>> rows = rows(10_000, i -> new Object[] {i < 9_900 ? 9_950 : i, 1});
    Collection<List<List<Object>>> boxes = boxes(rows, CutPreferences.even(2), 1000);
    assertThat(boxes).hasSize(12).allMatch(box -> box.size() < 1500);
    assertThat(boxes)
        .filteredOn(box -> box.size() > 100)
        .allMatch(box -> Set.copyOf(box).size() == 1);
  }

  @Test
  void aNamedKeyIsSeparatedAndOnlySmallNeighboursShare() {
    // Values 0 to 9 are small, 10 fills three files, and 11 is small with no small neighbour.
    List<List<Object>> rows =
        rows(4_100, i -> new Object[] {random.nextInt(), i < 1000 ? i / 100 : i < 4000 ? 10 : 11});
    CutPreferences named = CutPreferences.even(2).withSeparated(List.of(1), false);
    assertThat(boxes(rows, named, 1000))
        .extracting(box -> SimulatedTable.range(box, 1))
        .extracting(range -> range.min() + "-" + range.max())
        .containsExactly("0-9", "10-10", "10-10", "10-10", "11-11");
  }

  @Test
  void aSecondSmallKeyIsSeparatedInsideTheFirstUnlessDetectionIsOff() {
    List<List<Object>> rows = rows(12_000, i -> new Object[] {i, i % 5, i % 3});
    java.util.function.Predicate<List<List<Object>>> separated =
        box -> box.stream().map(row -> row.subList(1, 3)).distinct().count() == 1;
    assertThat(boxes(rows, CutPreferences.even(3), 400)).hasSize(30).allMatch(separated);
    CutPreferences off = CutPreferences.even(3).withSeparated(List.of(), false);
    assertThat(boxes(rows, off, 400)).anyMatch(separated.negate());
  }

  @Test
  void theTopOfATreeStopsAtLargeBoxes() {
    List<List<Object>> rows = rows(10_000, i -> new Object[] {i, i % 40});
    CutTree top =
        TreeBuilder.top(new KeySample(2, rows, 10_000), CutPreferences.even(2), 100, 3000);
    assertThat(SimulatedTable.route(top, rows).values())
        .extracting(box -> SimulatedTable.range(box, 1).max())
        .containsExactly(9, 19, 29, 39);
  }

  @Test
  void anEmptySampleGivesOneBox() {
    KeySample empty = new KeySample(1, List.of(), 0);
    assertThat(TreeBuilder.build(empty, CutPreferences.even(1), 10)).isEqualTo(CutTree.BOX);
  }

  @Test
  void aTreeRecoveredFromItsFilesRoutesRowsToTheSameBoxes() {
    List<List<Object>> rows =
        rows(5_000, i -> new Object[] {i % 4 == 0 ? null : random.nextInt(999), "s" + i});
    SimulatedTable table = new SimulatedTable(2, 200);
    table.append(rows);
    table.optimize(false);
    Generation generation = Generation.of(table.files(), "first").get(0);
    CutTree tree = generation.tree(List.of(SimulatedTable.key(0), SimulatedTable.key(1)));
    assertThat(SimulatedTable.route(tree, rows).values())
        .extracting(box -> (long) box.size())
        .isEqualTo(generation.files().stream().map(LayoutFile::rows).toList());
  }
}
