package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.BOOLEAN;
import static dev.tarn.model.types.Primitive.LONG;

import dev.tarn.model.types.ArrayType;
import java.util.List;

/** Functions that compare an array's elements: searches, set operations and sorting. */
final class ArraySearches {
  private static final String BOTH_KNOWN =
      "CASE WHEN $0 IS NOT NULL AND $1 IS NOT NULL THEN %s END";

  private ArraySearches() {}

  static void register(Registry table) {
    table.add(
        "array_contains",
        2,
        2,
        call ->
            Sql.of(
                BOOLEAN,
                "(list_contains($0, $1) OR CASE WHEN list_count($0) = len($0) THEN false END)",
                withElement(call)));
    table.add(
        "array_position",
        2,
        2,
        call ->
            Sql.cast(
                LONG,
                BOTH_KNOWN.formatted("coalesce(list_position($0, $1), 0)"),
                withElement(call)));
    table.add(
        "array_remove",
        2,
        2,
        call -> {
          Expr[] a = withElement(call);
          return Sql.of(
              a[0].type(),
              BOTH_KNOWN.formatted("list_filter($0, lambda e_: e_ IS DISTINCT FROM $1)"),
              a);
        });
    table.add(
        "array_compact",
        1,
        1,
        call ->
            Sql.plain(
                call.array(0).type(), "list_filter($0, lambda e_: e_ IS NOT NULL)", call.get(0)));
    table.add("array_distinct", 1, 1, call -> distinct(call.array(0)));
    table.add("array_union", 2, 2, call -> distinct(ArrayFunctions.concat(List.of(arrays(call)))));
    table.add("array_intersect", 2, 2, call -> keep(arrays(call), "IS NOT NULL"));
    table.add("array_except", 2, 2, call -> keep(arrays(call), "IS NULL"));
    table.add(
        "arrays_overlap",
        2,
        2,
        call ->
            Sql.of(
                BOOLEAN,
                BOTH_KNOWN.formatted(
                    """
            CASE WHEN len(list_filter($0, lambda e_: list_contains($1, e_))) > 0 THEN true
            WHEN len($0) = 0 OR len($1) = 0 OR list_count($0) + list_count($1) = len($0) + len($1) THEN false END"""),
                arrays(call)));
    table.add("array_min", 1, 1, call -> extreme(call, "min", "'ASC', 'NULLS LAST'"));
    table.add("array_max", 1, 1, call -> extreme(call, "max", "'DESC', 'NULLS LAST'"));
    table.add(
        "sort_array",
        1,
        2,
        call ->
            sort(
                call.array(0),
                call.constantFlag(1, true) ? "'ASC', 'NULLS FIRST'" : "'DESC', 'NULLS LAST'"));
    table.nondeterministic(
        "shuffle",
        1,
        1,
        call ->
            Sql.of(
                call.array(0).type(),
                "list_select($0, list_grade_up(list_transform($0, lambda e_: random())))",
                call.get(0)));
  }

  /** Sorts by the executor's words for a direction and for the place of NULLs. */
  static Expr sort(Expr array, String order) {
    if (!((ArrayType) array.type()).element().isNested()) {
      return Sql.plain(array.type(), "list_sort($0, " + order + ")", array);
    }
    return Sql.let(
        array,
        bound ->
            Sql.plain(
                array.type(),
                "list_select($0, list_grade_up($1, " + order + "))",
                bound,
                Sql.transform(bound, Ordering::key)));
  }

  static Expr distinct(Expr array) {
    return Sql.of(
        array.type(),
        "list_filter($0, lambda e_, i_: list_position($0, e_) = i_)",
        comparable(array));
  }

  private static Expr comparable(Expr array) {
    Ordering.require(array.type());
    return array;
  }

  private static Expr[] withElement(Call call) {
    comparable(call.array(0));
    return ArrayFunctions.withElement(call, 1);
  }

  private static Expr[] arrays(Call call) {
    return call.unified(List.of(comparable(call.array(0)), call.array(1))).toArray(Expr[]::new);
  }

  private static Expr keep(Expr[] arrays, String test) {
    return distinct(
        Sql.of(
            arrays[0].type(),
            BOTH_KNOWN.formatted("list_filter($0, lambda e_: list_position($1, e_) " + test + ")"),
            arrays));
  }

  private static Expr extreme(Call call, String function, String order) {
    return call.element(0).isNested()
        ? Sql.plain(call.element(0), "list_extract($0, 1)", sort(call.get(0), order))
        : Sql.plain(call.element(0), "list_" + function + "($0)", call.get(0));
  }
}
