package dev.tarn.policies.filemap;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.ValueOrder;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Places each file's range of one column on a line.
 *
 * @param ranks on a scale of ranks, how many distinct bounds there are
 * @param labels on a scale of ranks, the values at even steps from the first rank to the last
 */
public record Axis(
    ColumnPath column, Scale scale, int ranks, List<String> labels, List<Span> spans) {
  private static final int MAX_LABELS = 500;

  public enum Scale {
    NUMBER,
    /** Milliseconds since 1970. */
    TIME,
    /** For values with an order but no distance: a bound's place among those of all files. */
    RANK
  }

  /** A bound that is unknown, and so null, reaches the end of the axis. */
  public record Span(double from, double to, @Nullable Object min, @Nullable Object max) {
    /** The least span that holds both. */
    Span union(Span other) {
      Span low = other.from < from || other.min == null ? other : this;
      Span high = other.to > to || other.max == null ? other : this;
      return new Span(low.from, high.to, low.min, high.max);
    }
  }

  public static boolean canShow(DataType type) {
    return !type.isNested() && type != Primitive.BINARY && type != Primitive.VOID;
  }

  public static Axis of(ColumnPath column, DataType type, List<ColumnRange> ranges) {
    Scale scale = scaleOf(type);
    List<Object> ranked = scale == Scale.RANK ? sortedBounds(ranges) : List.of();
    Map<Object, Integer> ranks = new HashMap<>();
    ranked.forEach(value -> ranks.put(value, ranks.size()));
    ToDoubleFunction<Object> place =
        scale == Scale.RANK ? value -> Objects.requireNonNull(ranks.get(value)) : Axis::position;
    DoubleSummaryStatistics known =
        bounds(ranges).mapToDouble(place).filter(Double::isFinite).summaryStatistics();
    double first = known.getCount() == 0 ? 0 : known.getMin();
    double last = known.getCount() == 0 ? 0 : known.getMax();
    double width = widthOfOneValue(type);
    List<Span> spans = new ArrayList<>(ranges.size());
    for (ColumnRange range : ranges) {
      double from =
          range.min() == null ? first : within(place.applyAsDouble(range.min()), first, last);
      double to =
          range.max() == null ? last : within(place.applyAsDouble(range.max()), first, last);
      spans.add(new Span(from, to + width, range.min(), range.max()));
    }
    return new Axis(column, scale, ranked.size(), labels(ranked), spans);
  }

  private static Scale scaleOf(DataType type) {
    if (type == Primitive.STRING || type == Primitive.BOOLEAN) {
      return Scale.RANK;
    }
    return type == Primitive.DATE || type == Primitive.TIMESTAMP || type == Primitive.TIMESTAMP_NTZ
        ? Scale.TIME
        : Scale.NUMBER;
  }

  /** Gives a file of one day, or of one whole number, a box that can be seen. */
  private static double widthOfOneValue(DataType type) {
    if (type == Primitive.DATE) {
      return (double) Duration.ofDays(1).toMillis();
    }
    return type == Primitive.FLOAT || type == Primitive.DOUBLE || type instanceof DecimalType
        ? 0
        : 1;
  }

  private static double position(Object value) {
    if (value instanceof LocalDate date) {
      return position(date.atStartOfDay());
    } else if (value instanceof LocalDateTime time) {
      return position(time.toInstant(ZoneOffset.UTC));
    }
    return value instanceof Instant instant
        ? (double) instant.toEpochMilli()
        : ((Number) value).doubleValue();
  }

  /** Infinities go to the ends, and NaN, which sorts last, to the upper one. */
  private static double within(double position, double first, double last) {
    return Double.isNaN(position) ? last : Math.max(first, Math.min(last, position));
  }

  private static Stream<Object> bounds(List<ColumnRange> ranges) {
    return ranges.stream()
        .flatMap(range -> Stream.of(range.min(), range.max()))
        .filter(Objects::nonNull);
  }

  private static List<Object> sortedBounds(List<ColumnRange> ranges) {
    return bounds(ranges).distinct().sorted(ValueOrder::compare).toList();
  }

  private static List<String> labels(List<Object> ranked) {
    int count = Math.min(ranked.size(), MAX_LABELS);
    return LongStream.range(0, count)
        .mapToObj(
            step ->
                ranked.get((int) (step * (ranked.size() - 1) / Math.max(1, count - 1))).toString())
        .toList();
  }
}
