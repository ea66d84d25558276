package dev.tarn.sql.binding;

import dev.tarn.model.types.DataType;
import java.util.List;
import java.util.stream.IntStream;

/** A value that a name can refer to. {@code qualifier} is its table's alias or full name. */
record Column(String name, Resolved value, List<String> qualifier, Reach reach) {
  enum Reach {
    EVERYWHERE,
    /** One side's copy of a USING column. */
    ONLY_QUALIFIED,
    /** Left out of {@code *}, as _metadata is. */
    ONLY_NAMED
  }

  Column(String name, Resolved value) {
    this(name, value, List.of(), Reach.EVERYWHERE);
  }

  DataType type() {
    return value.type();
  }

  Column withValue(Resolved other) {
    return new Column(name, other, qualifier, reach);
  }

  Column withReach(Reach other) {
    return new Column(name, value, qualifier, other);
  }

  boolean isUnder(List<String> prefix) {
    if (prefix.isEmpty()) {
      return reach != Reach.ONLY_QUALIFIED;
    }
    int skipped = qualifier.size() - prefix.size();
    return skipped >= 0
        && IntStream.range(0, prefix.size())
            .allMatch(i -> prefix.get(i).equalsIgnoreCase(qualifier.get(skipped + i)));
  }
}
