package dev.tarn.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What follows OVER; {@code base} names a window of the WINDOW clause. */
public record Window(
    @Nullable String base, List<Expression> partition, List<SortKey> order, @Nullable Frame frame) {
  public record Frame(boolean rows, Bound lower, Bound upper) {}

  /** An edge of a frame. Without an offset, PRECEDING and FOLLOWING are unbounded. */
  public record Bound(Direction direction, @Nullable Expression offset) {}

  public enum Direction {
    PRECEDING,
    CURRENT,
    FOLLOWING
  }
}
