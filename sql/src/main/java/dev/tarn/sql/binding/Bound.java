package dev.tarn.sql.binding;

import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/** A relation as a plan, the types of the plan's fields, and the names by which they are known. */
record Bound(RelNode plan, List<DataType> types, List<Column> columns) {
  /** A plan whose fields are exactly these columns. */
  static Bound of(RelNode plan, StructType fields) {
    List<Column> columns = new ArrayList<>();
    for (Field field : fields.fields()) {
      columns.add(
          new Column(
              field.name(),
              new Resolved.Input(columns.size(), field.type(), CharColumns.length(field))));
    }
    return new Bound(plan, columns.stream().map(Column::type).toList(), columns);
  }

  static StructType fields(List<Column> columns) {
    return new StructType(columns.stream().map(CharColumns::field).toList());
  }

  /** What {@code *} stands for. */
  List<Column> visible() {
    return columns.stream().filter(column -> column.reach() == Column.Reach.EVERYWHERE).toList();
  }

  Bound withPlan(RelNode sameFields) {
    return new Bound(sameFields, types, columns);
  }

  Bound withColumns(List<Column> others) {
    return new Bound(plan, types, others);
  }

  Bound hidingLast(int count) {
    List<Column> changed = new ArrayList<>(columns);
    for (int i = changed.size() - count; i < changed.size(); i++) {
      changed.set(i, changed.get(i).withReach(Column.Reach.ONLY_NAMED));
    }
    return withColumns(changed);
  }

  Bound qualified(List<String> qualifier) {
    return withColumns(
        columns.stream()
            .filter(column -> column.reach() != Column.Reach.ONLY_QUALIFIED)
            .map(column -> new Column(column.name(), column.value(), qualifier, column.reach()))
            .toList());
  }

  Bound renamed(List<String> names) {
    if (names.isEmpty()) {
      return this;
    }
    if (names.size() != visible().size()) {
      throw BindingError.NUM_COLUMNS_MISMATCH.with(
          "%d column names (%s) are given to %d columns."
              .formatted(names.size(), String.join(", ", names), visible().size()));
    }
    Iterator<String> remaining = names.iterator();
    return withColumns(
        columns.stream()
            .map(
                column ->
                    column.reach() == Column.Reach.EVERYWHERE
                        ? new Column(remaining.next(), column.value())
                        : column)
            .toList());
  }

  /** The columns of both, over a plan that has this one's fields and then the other's. */
  Bound beside(Bound right, RelNode joined) {
    Stream<Column> shifted =
        right.columns.stream()
            .map(column -> column.withValue(column.value().shifted(types.size())));
    return new Bound(
        joined,
        Stream.concat(types.stream(), right.types.stream()).toList(),
        Stream.concat(columns.stream(), shifted).toList());
  }
}
