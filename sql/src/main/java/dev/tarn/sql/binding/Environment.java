package dev.tarn.sql.binding;

import dev.tarn.model.names.Names;
import dev.tarn.model.names.SchemaName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a relation's names can refer to, beyond its own FROM.
 *
 * @param schema completes the names of tables and functions
 * @param tables the common table expressions, by lower-case name
 * @param outer the way to the columns of the enclosing query
 * @param inside the views and functions being expanded, outermost first
 */
record Environment(
    SchemaName schema,
    Map<String, Supplier<Bound>> tables,
    @Nullable Correlation outer,
    List<Stored> inside) {
  private static final int MAX_DEPTH = 100;

  /**
   * A view or SQL function.
   *
   * @param owner with whose privileges its body runs; null for the caller's
   */
  record Stored(String name, boolean temporary, @Nullable String owner) {}

  static Environment of(SchemaName schema) {
    return new Environment(schema, Map.of(), null, List.of());
  }

  Environment withOuter(Correlation correlation) {
    return new Environment(schema, tables, correlation, inside);
  }

  Environment withTable(String name, Supplier<Bound> table) {
    Map<String, Supplier<Bound>> more = new HashMap<>(tables);
    more.put(Names.fold(name), table);
    return new Environment(schema, more, outer, inside);
  }

  /** What is kept in the catalog means the same in every session. */
  boolean seesTemporary() {
    return inside.stream().allMatch(Stored::temporary);
  }

  /** The owner of the innermost body, if there is one. */
  Optional<String> owner() {
    return inside.isEmpty()
        ? Optional.empty()
        : Optional.ofNullable(inside.get(inside.size() - 1).owner());
  }

  /** The environment of a view's or function's body. */
  Environment entering(Stored stored, SchemaName madeIn) {
    List<Stored> deeper = Stream.concat(inside.stream(), Stream.of(stored)).toList();
    if (inside.stream()
            .anyMatch(
                open -> open.name().equals(stored.name()) && open.temporary() == stored.temporary())
        || deeper.size() > MAX_DEPTH) {
      String path = deeper.stream().map(Stored::name).collect(Collectors.joining(" -> "));
      throw BindingError.RECURSIVE_VIEW.with(
          "Views and functions refer to themselves, or nest more than "
              + MAX_DEPTH
              + " deep: "
              + path
              + ".");
    }
    return new Environment(madeIn, Map.of(), null, deeper);
  }
}
