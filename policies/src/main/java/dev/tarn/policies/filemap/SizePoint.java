package dev.tarn.policies.filemap;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * When a file was written and how large it is. Files that are alike in both share the first's.
 *
 * @param writtenAt milliseconds since 1970
 */
public record SizePoint(long writtenAt, long bytes, int files, boolean small) {
  private static final int MAX_OF_A_KIND = 200;

  /** Few enough points to draw. Small files never share one with others. */
  public static List<SizePoint> merged(List<SizePoint> points) {
    return points.stream().collect(Collectors.partitioningBy(SizePoint::small)).values().stream()
        .flatMap(SizePoint::mergedOfOneKind)
        .toList();
  }

  private static Stream<SizePoint> mergedOfOneKind(List<SizePoint> points) {
    List<double[]> places =
        List.of(
            points.stream().mapToDouble(point -> (double) point.writtenAt).toArray(),
            points.stream().mapToDouble(point -> Math.log1p((double) point.bytes)).toArray());
    return Grouping.of(places, MAX_OF_A_KIND).stream()
        .map(
            group -> {
              SizePoint first = points.get(group.get(0));
              int files = group.stream().mapToInt(member -> points.get(member).files).sum();
              return new SizePoint(first.writtenAt, first.bytes, files, first.small);
            });
  }
}
