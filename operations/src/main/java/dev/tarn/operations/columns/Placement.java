package dev.tarn.operations.columns;

import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.tables.ColumnRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a column goes among its siblings: first, after another, or last. */
public record Placement(boolean first, @Nullable String after) {
  public static final Placement FIRST = new Placement(true, null);
  public static final Placement LAST = new Placement(false, null);

  public static Placement after(String sibling) {
    return new Placement(false, sibling);
  }

  void insert(List<Field> siblings, Field field) {
    if (after == null) {
      siblings.add(first ? 0 : siblings.size(), field);
      return;
    }
    StructType struct = new StructType(siblings);
    if (struct.indexOf(after) < 0) {
      throw ColumnRules.unresolved(List.of(after), after, struct);
    }
    siblings.add(struct.indexOf(after) + 1, field);
  }
}
