package dev.tarn.policies.maintenance;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The sizes of a table's files at one time.
 *
 * @param smallFiles those below half the target
 * @param largeFiles those above twice the target
 * @param percentiles of the sizes: the least, the quartiles and the greatest
 */
public record FileHealth(
    long files, long bytes, long target, long smallFiles, long largeFiles, List<Long> percentiles) {
  public static FileHealth of(LongStream fileSizes, long target) {
    long[] sizes = fileSizes.sorted().toArray();
    return new FileHealth(
        sizes.length,
        Arrays.stream(sizes).sum(),
        target,
        Arrays.stream(sizes).filter(size -> size * 2 < target).count(),
        Arrays.stream(sizes).filter(size -> size > target * 2).count(),
        IntStream.rangeClosed(0, 4)
            .mapToObj(part -> sizes.length == 0 ? 0L : sizes[(sizes.length - 1) * part / 4])
            .toList());
  }
}
