package dev.tarn.policies.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.model.predicates.ColumnRange;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileSizesTest {
  private static LayoutFile file(String id, long bytes, long deletedOfHundred) {
    return new LayoutFile(id, bytes, 100, deletedOfHundred, null, key -> ColumnRange.UNKNOWN, true);
  }

  @ParameterizedTest
  @CsvSource({"262144,262144", "256kb,262144", "4mb,4194304", "' 4 MiB',4194304", "1g,1073741824"})
  void readsATarget(String text, long bytes) {
    assertThat(TargetFileSize.of(Map.of(TargetFileSize.PROPERTY, text), 0)).isEqualTo(bytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "0", "-1", "big", "1.5mb", "2tb", "99999999999999999999"})
  void refusesABadTarget(String text) {
    assertThatThrownBy(() -> TargetFileSize.parse(TargetFileSize.PROPERTY, text))
        .hasMessageContainingAll("INVALID_PARAMETER_VALUE", "delta.targetFileSize");
  }

  @ParameterizedTest
  @CsvSource({"0,16", "3,16", "4,32", "100,128", "4096,1024", "8000000,1024"})
  void theDefaultGrowsWithTheTable(long tableGib, long targetMib) {
    assertThat(TargetFileSize.of(Map.of(), tableGib << 30)).isEqualTo(targetMib << 20);
  }

  @Test
  void compactionPacksSmallFilesAndThoseWithManyDeletedRows() {
    List<LayoutFile> files =
        List.of(
            file("a", 40, 0),
            file("full", 90, 5),
            file("b", 40, 0),
            file("holed", 150, 40),
            file("last", 40, 0));
    assertThat(CompactionPlanner.plan(files, 100))
        .extracting(rewrite -> rewrite.files().stream().map(LayoutFile::id).toList())
        .containsExactly(List.of("a", "b"), List.of("holed"));
  }

  @Test
  void aPlacementSurvivesItsTagAndALaterFormatIsIgnored() {
    Placement placement = new Placement("ab12", "cd34", "0110", Placement.ROUGH);
    assertThat(Placement.fromTags(placement.toTags())).isEqualTo(placement);
    assertThat(Placement.fromTags(Map.of(Placement.TAG, "2;ab12;cd34;0;5"))).isNull();
  }
}
