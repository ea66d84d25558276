package dev.tarn.policies.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchivePackingTest {
  private static final long DAY = 2L << 20;
  private static final long TARGET = 256L << 20;

  private static ArchivePacking.Piece<Long> piece(long bytes, int oldest) {
    return new ArchivePacking.Piece<>(bytes, bytes, oldest);
  }

  @Test
  void aYearOfDailyArchivalLeavesFewFilesAndRewritesLittle() {
    List<Long> files = new ArrayList<>();
    long written = 0;
    for (int day = 0; day < 365; day++) {
      List<ArchivePacking.Piece<Long>> archived =
          files.stream().map(bytes -> piece(bytes, 0)).toList();
      List<List<Long>> groups = ArchivePacking.groups(List.of(piece(DAY, 1)), archived, TARGET);
      assertThat(groups).hasSize(1);
      List<Long> group = groups.get(0);
      group.subList(0, group.size() - 1).forEach(files::remove);
      long bytes = group.stream().mapToLong(Long::longValue).sum();
      files.add(bytes);
      written += bytes;
    }
    assertThat(files).hasSizeLessThan(10).allMatch(bytes -> bytes <= TARGET);
    assertThat(written).isLessThan(8 * 365 * DAY);
  }

  @Test
  void neighboursInTimeShareAFileAndNothingIsPackedWithoutColdRows() {
    assertThat(ArchivePacking.groups(List.of(piece(5, 3), piece(4, 1), piece(6, 2)), List.of(), 10))
        .containsExactly(List.of(4L, 6L), List.of(5L));
    assertThat(ArchivePacking.groups(List.of(), List.of(piece(1, 1), piece(1, 2)), 10)).isEmpty();
  }
}
