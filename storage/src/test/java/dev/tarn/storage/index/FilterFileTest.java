package dev.tarn.storage.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilterFileTest {
  @TempDir Path folder;

  private FilterFile write(String owner, long from, long to) throws IOException {
    FilterBuilder builder = new FilterBuilder(ValueFamily.EXACT, to - from);
    LongStream.range(from, to).forEach(builder::add);
    FilterFile filter = new FilterFile(folder.resolve(owner), owner, "part.parquet");
    filter.write(builder);
    return filter;
  }

  private static SoughtValues among(long from, long to) {
    return new SoughtValues(
        ValueFamily.EXACT, LongStream.range(from, to).<Object>mapToObj(Long::valueOf).toList());
  }

  private static void assertHolds(FilterFile filter, long from, long to) {
    assertThat(LongStream.range(from, to).filter(v -> !filter.mayHoldAny(among(v, v + 1))))
        .isEmpty();
  }

  @Test
  void findsEveryValueAndAboutOneInAMillionOthers() throws IOException {
    FilterFile filter = write("a", 0, 20_000);
    assertHolds(filter, 0, 20_000);
    assertThat(Files.size(filter.path())).isBetween(80_000L, 82_000L);
    long falsePositives =
        LongStream.range(1, 251)
            .filter(batch -> filter.mayHoldAny(among(batch * 20_000, (batch + 1) * 20_000)))
            .count();
    assertThat(falsePositives).as("among five million").isLessThan(16);
  }

  @Test
  void noDamageLosesAValue() throws IOException {
    FilterFile filter = write("a", 0, 600);
    byte[] sound = Files.readAllBytes(filter.path());
    int page = FilterPage.BYTES + Integer.BYTES;
    int header = sound.length - 3 * page;
    byte[] zeroed = sound.clone();
    Arrays.fill(zeroed, header, header + page, (byte) 0);
    byte[] scratched = sound.clone();
    Arrays.fill(scratched, header + page + 40, header + page + 44, (byte) 0);
    byte[] moved = sound.clone();
    System.arraycopy(sound, header, moved, header + page, page);
    for (byte[] damaged :
        List.of(
            zeroed,
            scratched,
            moved,
            new byte[0],
            Arrays.copyOf(sound, header),
            Arrays.copyOf(sound, sound.length - 1),
            Arrays.copyOf(sound, sound.length - page),
            Arrays.copyOf(sound, sound.length + page),
            Files.readAllBytes(write("other", 1000, 1600).path()))) {
      Files.write(filter.path(), damaged);
      assertHolds(filter, 0, 600);
      assertThat(filter.isSound()).isFalse();
    }
    Files.delete(filter.path());
    assertHolds(filter, 0, 600);
    assertThat(filter.isPresent()).isFalse();
  }

  @Test
  void equalValuesHashAlike() {
    Map<ValueFamily, List<List<Object>>> equal =
        Map.of(
            ValueFamily.EXACT,
            List.of(
                List.of((byte) -100, (short) -100, -100, -100L, new BigDecimal("-100.00")),
                List.of(0, new BigDecimal("0.000")),
                List.of(Long.MIN_VALUE, new BigDecimal("-9223372036854775808.0")),
                List.of(new BigDecimal("1.5"), new BigDecimal("1.500")),
                List.of(new BigDecimal("1E+30"), new BigDecimal("1E+30").setScale(2))),
            ValueFamily.FLOATING,
            List.of(
                List.of(0.0, -0.0, -0.0f),
                List.of(0.1f, (double) 0.1f),
                List.of(Double.NaN, Float.NaN, Double.longBitsToDouble(0xfff8000000000001L))),
            ValueFamily.WALL_CLOCK,
            List.of(List.of(LocalDate.of(1500, 3, 1), LocalDateTime.of(1500, 3, 1, 0, 0))));
    equal.forEach(
        (family, groups) -> {
          groups.forEach(
              group -> assertThat(group.stream().map(family::hash).distinct()).hasSize(1));
          assertThat(groups.stream().map(group -> family.hash(group.get(0))))
              .doesNotHaveDuplicates();
        });
  }

  /** Stored filters would lose rows if a name, a hash or the layout changed under one version. */
  @Test
  void theFormatStaysAsItIs() throws IOException {
    assertThat(ValueFamily.STRING.hash("")).as("XXH64 of nothing").isEqualTo(0xEF46DB3751D8E999L);
    assertThat(
            List.of(
                ValueFamily.EXACT.hash(42),
                ValueFamily.EXACT.hash(new BigDecimal("4.20")),
                ValueFamily.FLOATING.hash(4.2),
                ValueFamily.STRING.hash("é"),
                ValueFamily.BINARY.hash(new byte[] {4, 2}),
                ValueFamily.BOOLEAN.hash(true),
                ValueFamily.WALL_CLOCK.hash(LocalDate.of(2030, 1, 2)),
                ValueFamily.INSTANT.hash(Instant.ofEpochSecond(-1, 1000))))
        .containsExactly(
            -6718361145267463201L,
            3159404712621100822L,
            -7174137232115608048L,
            1717938401253289848L,
            -5404056620080404967L,
            -6980583299780818982L,
            -1845220234246841348L,
            -8324339274550874318L);
    assertThat(UUID.nameUUIDFromBytes(Files.readAllBytes(write("a", 0, 600).path())))
        .hasToString("6f9c2af9-68bc-31ff-b178-b6281ebcfd97");
  }
}
