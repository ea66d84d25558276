package dev.tarn.policies.filemap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.model.types.Primitive;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FileMapTest {
  private static final ColumnPath COLUMN = ColumnPath.of("c");

  @Test
  void textGoesByRankAndUnknownBoundsReachTheEnds() {
    Axis axis =
        Axis.of(
            COLUMN,
            Primitive.STRING,
            List.of(range("pear", "plum"), range("apple", "apple"), ColumnRange.UNKNOWN));
    assertThat(axis.labels()).containsExactly("apple", "pear", "plum");
    assertThat(axis.spans())
        .extracting(Axis.Span::from, Axis.Span::to)
        .containsExactly(tuple(1.0, 3.0), tuple(0.0, 1.0), tuple(0.0, 3.0));
  }

  @Test
  void dayHasAWidth() {
    LocalDate day = LocalDate.of(1970, 1, 2);
    assertThat(Axis.of(COLUMN, Primitive.DATE, List.of(range(day, day))).spans())
        .containsExactly(new Axis.Span(86_400_000, 172_800_000, day, day));
  }

  @Test
  void infinitiesAndNanStayOnTheAxis() {
    Axis axis =
        Axis.of(
            COLUMN,
            Primitive.DOUBLE,
            List.of(range(Double.NEGATIVE_INFINITY, 2.0), range(1.0, Double.NaN), range(0.0, 5.0)));
    assertThat(axis.spans())
        .extracting(Axis.Span::from, Axis.Span::to)
        .containsExactly(tuple(0.0, 2.0), tuple(1.0, 5.0), tuple(0.0, 5.0));
  }

  @Test
  void manyBoxesBecomeFewThatEncloseThemAndKeepTheCounts() {
    Random random = new Random(1);
    List<FileBox> boxes =
        IntStream.range(0, 20_000)
            .mapToObj(i -> new FileBox(span(random), span(random), 1, 10, i % 100 == 0 ? 1 : 0))
            .toList();

    List<FileBox> merged = FileBox.merged(boxes);

    assertThat(merged).hasSizeBetween(FileBox.MAX_BOXES / 4, FileBox.MAX_BOXES);
    assertThat(merged.stream().mapToInt(FileBox::files).sum()).isEqualTo(20_000);
    assertThat(merged.stream().mapToLong(FileBox::bytes).sum()).isEqualTo(200_000);
    assertThat(merged.stream().mapToInt(FileBox::readFiles).sum()).isEqualTo(200);
    List<FileBox> lit = merged.stream().filter(box -> box.readFiles() > 0).toList();
    assertThat(boxes)
        .filteredOn(box -> box.readFiles() > 0)
        .allMatch(
            file ->
                lit.stream()
                    .anyMatch(box -> encloses(box.x(), file.x()) && encloses(box.y(), file.y())));
  }

  @Test
  void fewBoxesStayAsTheyAre() {
    Random random = new Random(2);
    List<FileBox> boxes =
        Stream.generate(() -> new FileBox(span(random), span(random), 1, 10, 0))
            .limit(300)
            .toList();
    assertThat(FileBox.merged(boxes)).isEqualTo(boxes);
    assertThat(FileBox.merged(List.of())).isEmpty();
  }

  @Test
  void smallFilesKeepTheirMark() {
    List<SizePoint> merged =
        SizePoint.merged(
            IntStream.range(0, 9_000)
                .mapToObj(i -> new SizePoint(i * 1_000L, 1 + i % 300, 1, i % 300 < 100))
                .toList());
    assertThat(merged).hasSizeLessThanOrEqualTo(1_500);
    assertThat(
            merged.stream()
                .collect(
                    Collectors.partitioningBy(
                        SizePoint::small, Collectors.summingInt(SizePoint::files))))
        .isEqualTo(Map.of(true, 3_000, false, 6_000));
  }

  private static ColumnRange range(Object min, Object max) {
    return new ColumnRange(min, max, false, true);
  }

  private static Axis.Span span(Random random) {
    double from = random.nextDouble();
    double to = from + random.nextDouble() / 50;
    return new Axis.Span(from, to, from, to);
  }

  private static boolean encloses(Axis.Span outer, Axis.Span inner) {
    return outer.from() <= inner.from() && outer.to() >= inner.to();
  }
}
