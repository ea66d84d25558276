package dev.tarn.sql.binding;

import dev.tarn.model.types.StructType;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the columns or fields that a {@code *} stands for. */
record StarExpansion(ExpressionBinder binder) {
  List<Column> expand(Expression.Star star) {
    List<Column> columns = binder.scope().under(star.qualifier());
    if (columns.isEmpty() && !star.qualifier().isEmpty()) {
      columns =
          fields(
              binder.bind(new Expression.Name(star.qualifier(), star.position())), star.position());
    }
    if (columns.isEmpty()) {
      throw BindingError.INVALID_USAGE_OF_STAR_OR_REGEX.with(
          "The *" + star.position().suffix() + " has no columns to stand for.");
    }
    return without(columns, star.except());
  }

  private List<Column> without(List<Column> columns, List<Expression.Name> names) {
    Map<Resolved, List<Expression.Name>> partly = new HashMap<>();
    Set<Resolved> wholly = new HashSet<>();
    for (Expression.Name name : names) {
      Scope.Found found =
          Scope.find(
                  name,
                  columns.stream()
                      .map(column -> column.withReach(Column.Reach.EVERYWHERE))
                      .toList())
              .orElseThrow(() -> Scope.of(columns, binder.scope().environment()).unresolved(name));
      if (found.fields().isEmpty()) {
        wholly.add(found.value());
      } else {
        partly
            .computeIfAbsent(found.value(), key -> new ArrayList<>())
            .add(new Expression.Name(found.fields(), name.position()));
      }
    }
    List<Column> kept = new ArrayList<>();
    for (Column column : columns) {
      List<Expression.Name> inner = partly.get(column.value());
      if (!wholly.contains(column.value())) {
        kept.add(
            new Column(
                column.name(),
                inner == null ? column.value() : structWithout(column.value(), inner)));
      }
    }
    return kept;
  }

  private Resolved structWithout(Resolved struct, List<Expression.Name> names) {
    List<Column> fields = without(fields(struct, names.get(0).position()), names);
    return binder
        .calls()
        .call(
            "struct",
            fields.stream().map(Column::value).toList(),
            fields.stream().map(field -> field.value().shape().labelled(field.name())).toList());
  }

  private List<Column> fields(Resolved value, Position position) {
    if (!(value.type() instanceof StructType struct)) {
      throw BindingError.INVALID_USAGE_OF_STAR_OR_REGEX.with(
          "The *" + position.suffix() + " needs a table or a struct, not " + value.type() + ".");
    }
    return struct.names().stream()
        .map(name -> new Column(name, binder.field(value, name)))
        .toList();
  }
}
