package dev.tarn.sql.binding;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import dev.tarn.model.names.Names;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Window;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The names that an expression can use.
 *
 * @param layers searched in order; a name must be unique only in the first layer that has it
 * @param aggregated the layers for the arguments of aggregates
 */
record Scope(
    List<List<Column>> layers,
    List<List<Column>> aggregated,
    Environment environment,
    Map<String, Window> windows) {
  /** A column, and the rest of a dotted name: fields inside it. */
  record Found(Resolved value, List<String> fields) {}

  static Scope of(List<Column> columns, Environment environment) {
    return new Scope(List.of(columns), List.of(columns), environment, Map.of());
  }

  Scope withWindows(Map<String, Window> named) {
    return new Scope(layers, aggregated, environment, named);
  }

  /** Adds names that count only where nothing here has them. */
  Scope orElse(List<Column> fallback) {
    return new Scope(
        concat(layers, List.of(fallback)),
        concat(aggregated, List.of(fallback)),
        environment,
        windows);
  }

  /** Adds names that hide those here, but not inside an aggregate. */
  Scope preferring(List<Column> preferred) {
    return new Scope(
        concat(List.of(preferred), layers),
        concat(aggregated, List.of(preferred)),
        environment,
        windows);
  }

  Scope insideAggregate() {
    return new Scope(aggregated, aggregated, environment, windows);
  }

  Optional<Found> find(Expression.Name name) {
    for (List<Column> layer : layers) {
      Optional<Found> found = find(name, layer);
      if (found.isPresent()) {
        return found;
      }
    }
    Correlation outer = environment.outer();
    return outer == null ? Optional.empty() : outer.find(name);
  }

  static Optional<Found> find(Expression.Name name, List<Column> columns) {
    List<String> parts = name.parts();
    for (int qualifiers = Math.min(3, parts.size() - 1); qualifiers >= 0; qualifiers--) {
      List<Column> matches = matches(columns, parts.subList(0, qualifiers), parts.get(qualifiers));
      if (matches.stream().map(Column::value).distinct().count() > 1) {
        throw ambiguous(name, matches);
      }
      if (!matches.isEmpty()) {
        return Optional.of(
            new Found(matches.get(0).value(), parts.subList(qualifiers + 1, parts.size())));
      }
    }
    return Optional.empty();
  }

  /** The columns that {@code qualifier.*} stands for. */
  List<Column> under(List<String> qualifier) {
    return aggregated.get(0).stream()
        .filter(column -> column.reach() != Column.Reach.ONLY_NAMED && column.isUnder(qualifier))
        .toList();
  }

  TarnException unresolved(Expression.Name name) {
    List<String> known = layers.stream().flatMap(List::stream).map(Column::name).toList();
    return GeneralError.UNRESOLVED_COLUMN.with(
        "There is no column %s%s.%s"
            .formatted(
                Names.quote(name.parts()),
                name.position().suffix(),
                Names.suggestion(name.parts().get(name.parts().size() - 1), known)));
  }

  private static List<Column> matches(List<Column> columns, List<String> qualifier, String name) {
    List<Column> all =
        columns.stream()
            .filter(column -> column.name().equalsIgnoreCase(name) && column.isUnder(qualifier))
            .toList();
    List<Column> shown =
        all.stream().filter(column -> column.reach() != Column.Reach.ONLY_NAMED).toList();
    return shown.isEmpty() ? all : shown;
  }

  private static TarnException ambiguous(Expression.Name name, List<Column> matches) {
    String choices =
        matches.stream()
            .map(column -> Names.quote(concat(column.qualifier(), List.of(column.name()))))
            .collect(Collectors.joining(" or "));
    return BindingError.AMBIGUOUS_REFERENCE.with(
        Names.quote(name.parts()) + name.position().suffix() + " could be " + choices + ".");
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
