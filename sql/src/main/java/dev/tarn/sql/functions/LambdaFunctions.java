package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.BOOLEAN;
import static dev.tarn.model.types.Primitive.INT;
import static dev.tarn.model.types.Primitive.LONG;
import static dev.tarn.model.types.Primitive.VOID;
import static dev.tarn.sql.functions.FunctionError.COMPARATOR_RETURNS_NULL;
import static dev.tarn.sql.functions.FunctionError.INVALID_LAMBDA_FUNCTION_CALL;

import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.MapType;
import java.util.List;
import java.util.function.BinaryOperator;

/** Functions that take a lambda. */
final class LambdaFunctions {
  private LambdaFunctions() {}

  static void register(Registry table) {
    Registry.LambdaTypes element = (call, count) -> List.of(call.element(0));
    Registry.LambdaTypes indexed =
        (call, count) -> count == 2 ? List.of(call.element(0), INT) : List.of(call.element(0));
    Registry.LambdaTypes entry =
        (call, count) -> List.of(mapType(call, 0).key(), mapType(call, 0).value());

    table.higherOrder(
        "transform",
        2,
        2,
        indexed,
        call ->
            each("list_transform", new ArrayType(call.type(1)), call.array(0), lambda(call, 1)));
    table.higherOrder(
        "filter",
        2,
        2,
        indexed,
        call -> each("list_filter", call.type(0), call.array(0), condition(call)));
    table.higherOrder(
        "exists",
        2,
        2,
        element,
        call -> call.invoke("array_contains", truths(call), Expr.of(BOOLEAN, true)));
    table.higherOrder(
        "forall",
        2,
        2,
        element,
        call ->
            call.invoke(
                "not", call.invoke("array_contains", truths(call), Expr.of(BOOLEAN, false))));
    table.higherOrder(
        "aggregate reduce",
        3,
        4,
        (call, count) ->
            call.size() == 2 ? List.of(call.type(1), call.element(0)) : List.of(call.type(1)),
        LambdaFunctions::aggregate);
    table.higherOrder(
        "zip_with",
        3,
        3,
        (call, count) -> List.of(call.element(0), call.element(1)),
        call ->
            Sql.let(
                List.of(call.array(0), call.array(1)),
                arrays -> ArrayFunctions.zipped(arrays, pair -> apply(lambda(call, 2), pair))));
    table.higherOrder(
        "array_sort",
        1,
        2,
        (call, count) -> List.of(call.element(0), call.element(0)),
        LambdaFunctions::sort);

    table.higherOrder(
        "transform_keys",
        2,
        2,
        entry,
        call ->
            Sql.let(
                call.map(0),
                map -> Maps.fromArrays(perEntry(map, lambda(call, 1)), Maps.values(map))));
    table.higherOrder(
        "transform_values",
        2,
        2,
        entry,
        call ->
            Sql.let(
                call.map(0),
                map -> Maps.fromArrays(Maps.keys(map), perEntry(map, lambda(call, 1)))));
    table.higherOrder(
        "map_filter",
        2,
        2,
        entry,
        call ->
            Sql.let(
                call.map(0),
                map -> {
                  Expr entries = Maps.entries(map);
                  Expr kept =
                      Sql.plain(
                          entries.type(),
                          "list_where($0, list_transform($1, lambda e_: e_ IS TRUE))",
                          entries,
                          perEntry(map, condition(call)));
                  return Maps.fromEntries(kept);
                }));
    table.higherOrder(
        "map_zip_with",
        3,
        3,
        (call, count) ->
            List.of(commonKey(call), mapType(call, 0).value(), mapType(call, 1).value()),
        LambdaFunctions::zipMaps);
  }

  /** Combines the elements from first to last; NULL if the array is. */
  static Expr fold(Expr array, Expr initial, BinaryOperator<Expr> step) {
    // The executor reduces within one type, so each element travels with a place for the state.
    return Sql.let(
        array,
        initial,
        (elements, start) -> {
          Expr noState = Expr.of(start.type(), null);
          Expr noElement = Expr.of(((ArrayType) array.type()).element(), null);
          Expr pairs =
              Sql.transform(elements, element -> Ordering.tuple(List.of(noState, element)));
          Expr first = Ordering.tuple(List.of(start, noElement));
          Expr before = Sql.variable("a", first.type(), pairs);
          Expr next = Sql.variable("b", first.type(), pairs);
          Expr after =
              Ordering.tuple(
                  List.of(step.apply(Sql.field(before, 0), Sql.field(next, 1)), noElement));
          return Sql.field(
              Sql.plain(
                  first.type(),
                  "list_reduce($0, lambda $1, $2: $3, $4)",
                  pairs,
                  before,
                  next,
                  after,
                  first),
              0);
        });
  }

  private static Expr lambda(Call call, int position) {
    if (call.get(position).parameters().isEmpty()) {
      throw INVALID_LAMBDA_FUNCTION_CALL.with(
          "Argument %d of `%s` must be a lambda, such as x -> x + 1."
              .formatted(position + 1, call.name()));
    }
    return call.get(position);
  }

  private static Expr condition(Call call) {
    if (call.type(1) != BOOLEAN && call.type(1) != VOID) {
      throw call.mismatch(1, "BOOLEAN");
    }
    return call.as(1, BOOLEAN).asLambda(lambda(call, 1).parameters());
  }

  private static Expr apply(Expr lambda, List<Expr> arguments) {
    if (lambda.parameters().size() != arguments.size()) {
      throw INVALID_LAMBDA_FUNCTION_CALL.with(
          "The lambda has %d variables, but needs %d."
              .formatted(lambda.parameters().size(), arguments.size()));
    }
    return new Expr(
        lambda.type(),
        "invoke(lambda %s: %s, %s)"
            .formatted(String.join(", ", lambda.parameters()), lambda.sql(), Sql.list(arguments)));
  }

  private static Expr each(String function, DataType type, Expr array, Expr lambda) {
    if (lambda.parameters().size() == 1) {
      return Sql.plain(
          type, function + "($0, lambda " + lambda.parameters().get(0) + ": $1)", array, lambda);
    }
    Expr element = Sql.variable("e", VOID, array);
    Expr position = Sql.variable("i", LONG, array);
    Expr body = apply(lambda, List.of(element, Sql.cast(INT, "$0 - 1", position)));
    return Sql.plain(type, function + "($0, lambda $1, $2: $3)", array, element, position, body);
  }

  private static Expr truths(Call call) {
    return Sql.transform(call.array(0), element -> apply(condition(call), List.of(element)));
  }

  private static Expr aggregate(Call call) {
    if (!Coercion.sameShape(call.type(1), call.type(2))) {
      throw call.mismatch(2, Coercion.display(call.type(1)));
    }
    return Sql.let(
        call.array(0),
        call.get(1),
        (array, initial) -> {
          Expr total =
              fold(
                  array,
                  initial,
                  (state, element) -> apply(lambda(call, 2), List.of(state, element)));
          return call.size() == 3
              ? total
              : Sql.unlessNull(array, apply(lambda(call, 3), List.of(total)));
        });
  }

  /** With a comparator, an element's place is the number of elements that come before it. */
  private static Expr sort(Call call) {
    if (call.size() == 1) {
      return ArraySearches.sort(call.array(0), "'ASC', 'NULLS LAST'");
    }
    if (call.type(1) != INT) {
      throw call.mismatch(1, "INT");
    }
    String template =
        "list_select($0, list_grade_up(list_transform($0, lambda $1: [len(list_filter($0, lambda $2: coalesce($3, %s) > 0))])))"
            .formatted(
                Sql.raise(COMPARATOR_RETURNS_NULL, "The comparator of `array_sort` gave NULL."));
    return Sql.let(
        call.array(0),
        array -> {
          Expr left = Sql.variable("a", call.element(0), array);
          Expr right = Sql.variable("b", call.element(0), array);
          return Sql.plain(
              array.type(),
              template,
              array,
              left,
              right,
              apply(lambda(call, 1), List.of(left, right)));
        });
  }

  private static MapType mapType(Call call, int position) {
    return (MapType) call.map(position).type();
  }

  private static Expr perEntry(Expr map, Expr lambda) {
    return Sql.transform(Maps.entries(map), entry -> apply(lambda, Sql.fields(entry)));
  }

  private static DataType commonKey(Call call) {
    return call.commonType(List.of(mapType(call, 0).key(), mapType(call, 1).key()));
  }

  private static Expr zipMaps(Call call) {
    return Sql.let(
        call.map(0),
        call.map(1),
        (left, right) ->
            Sql.let(
                call.invoke("array_union", Maps.keys(left), Maps.keys(right)),
                keys ->
                    Maps.fromArrays(
                        keys,
                        Sql.transform(
                            keys,
                            key ->
                                apply(
                                    lambda(call, 2),
                                    List.of(
                                        key,
                                        call.invoke("[]", left, key),
                                        call.invoke("[]", right, key)))))));
  }
}
