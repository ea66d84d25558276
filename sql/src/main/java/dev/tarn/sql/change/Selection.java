package dev.tarn.sql.change;

import dev.tarn.sql.syntax.Expression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A select list that grows as values are needed, and holds each plain column once. */
final class Selection {
  private final List<Expression> items = new ArrayList<>();
  private final Map<List<String>, Integer> columns = new HashMap<>();

  /** Gives the value's position. */
  int add(Expression value) {
    if (value instanceof Expression.Name name) {
      return columns.computeIfAbsent(name.parts(), unused -> append(value));
    }
    return append(value);
  }

  List<Expression> items() {
    return items;
  }

  private int append(Expression value) {
    // Under a name of ours, so that a later item cannot take it for a column.
    items.add(value.as("_tarn_value" + items.size()));
    return items.size() - 1;
  }
}
