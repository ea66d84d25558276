package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.INT;
import static dev.tarn.model.types.Primitive.LONG;
import static dev.tarn.model.types.Primitive.STRING;
import static dev.tarn.model.types.Primitive.VOID;
import static dev.tarn.sql.functions.FunctionError.INVALID_ARRAY_INDEX;
import static dev.tarn.sql.functions.FunctionError.INVALID_ARRAY_INDEX_IN_ELEMENT_AT;
import static dev.tarn.sql.functions.FunctionError.INVALID_INDEX_OF_ZERO;
import static dev.tarn.sql.functions.FunctionError.INVALID_PARAMETER_VALUE;

import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Functions that build arrays, and reach into them. */
final class ArrayFunctions {
  private static final int MAX_MADE_LENGTH = 10_000_000;

  private ArrayFunctions() {}

  static void register(Registry table) {
    table.add(
        "array",
        0,
        Registry.MANY,
        call -> {
          List<Expr> elements = call.unified(call.arguments());
          return array(elements.isEmpty() ? VOID : elements.get(0).type(), elements);
        });
    table.add(
        "size cardinality",
        1,
        1,
        call ->
            call.type(0) instanceof MapType
                ? Sql.cast(INT, "cardinality($0)", call.get(0))
                : Sql.cast(INT, "len($0)", call.array(0)));
    table.add("array_size", 1, 1, call -> Sql.cast(INT, "len($0)", call.array(0)));
    table.add("[]", 2, 2, ArrayFunctions::subscript);
    table.add(
        "get",
        2,
        2,
        call ->
            Sql.of(
                call.element(0),
                "CASE WHEN $1 >= 0 THEN list_extract($0, CAST($1 AS BIGINT) + 1) END",
                call.get(0),
                call.as(1, INT)));
    table.add("element_at try_element_at", 2, 2, ArrayFunctions::elementAt);
    table.add("slice", 3, 3, ArrayFunctions::slice);
    table.add(
        "flatten",
        1,
        1,
        call -> {
          if (!(call.element(0) instanceof ArrayType inner)) {
            throw call.mismatch(0, "an ARRAY of ARRAY");
          }
          return Sql.of(
              inner, "CASE WHEN list_count($0) = len($0) THEN flatten($0) END", call.get(0));
        });
    table.add(
        "array_repeat",
        2,
        2,
        call ->
            Sql.of(
                new ArrayType(call.type(0)),
                "list_transform(range($1), lambda e_: $0)",
                call.get(0),
                limited(call.as(1, INT))));
    table.add("array_append", 2, 2, call -> add(call, "list_append($0, $1)"));
    table.add("array_prepend", 2, 2, call -> add(call, "list_prepend($1, $0)"));
    table.add("array_insert", 3, 3, ArrayFunctions::insert);
    table.add("array_join", 2, 3, ArrayFunctions::join);
    table.add("arrays_zip", 1, Registry.MANY, ArrayFunctions::zip);
    table.add("sequence", 2, 3, Sequences::sequence);
  }

  static Expr array(DataType element, List<Expr> elements) {
    ArrayType type = new ArrayType(element);
    if (elements.stream().allMatch(value -> value.constant() != null)) {
      return Expr.folded(type, elements.stream().map(Expr::value).toList());
    }
    return Sql.call(type, "list_value", elements);
  }

  static Expr concat(List<Expr> arrays) {
    return Sql.let(
        arrays, bound -> whenAllKnown(bound, Sql.call(bound.get(0).type(), "list_concat", bound)));
  }

  static Expr whenAllKnown(List<Expr> names, Expr result) {
    return new Expr(
        result.type(),
        "CASE WHEN "
            + Sql.join(" IS NOT NULL AND ", names)
            + " IS NOT NULL THEN "
            + result.sql()
            + " END");
  }

  /** The array and a value for it, in the type that the value and the elements have in common. */
  static Expr[] withElement(Call call, int position) {
    DataType element = call.element(0);
    DataType given = call.type(position);
    if (element != VOID && given != VOID && (element == STRING) != (given == STRING)) {
      throw call.mismatch(position, Coercion.display(element));
    }
    DataType type = call.commonType(List.of(element, given));
    return new Expr[] {
      call.cast(call.get(0), new ArrayType(type)), call.cast(call.get(position), type)
    };
  }

  private static Expr add(Call call, String template) {
    Expr[] a = withElement(call, 1);
    return Sql.of(a[0].type(), "CASE WHEN $0 IS NOT NULL THEN " + template + " END", a);
  }

  private static Expr subscript(Call call) {
    if (call.type(0) instanceof MapType) {
      return MapFunctions.lookUp(call);
    }
    if (call.type(0) instanceof StructType
        || (call.type(1) == STRING && call.element(0) instanceof StructType)) {
      return call.invoke(".", call.get(0), call.get(1));
    }
    String outside =
        Sql.raise(
            INVALID_ARRAY_INDEX, "The index $1 is out of bounds. Use `get` to get NULL instead.");
    String template =
        "CASE WHEN $0 IS NULL THEN NULL WHEN $1 < 0 OR $1 >= len($0) THEN %s ELSE list_extract($0, $1 + 1) END";
    return Sql.of(
        call.element(0),
        template.formatted(outside),
        call.get(0),
        call.cast(call.integral(1), LONG));
  }

  private static Expr elementAt(Call call) {
    if (call.type(0) instanceof MapType) {
      return MapFunctions.lookUp(call);
    }
    String outside =
        call.name().startsWith("try_")
            ? "NULL"
            : Sql.raise(
                INVALID_ARRAY_INDEX_IN_ELEMENT_AT,
                "The index $1 is out of bounds. Use `try_element_at` to get NULL instead.");
    String template =
        "CASE WHEN $0 IS NULL THEN NULL WHEN $1 = 0 THEN %s WHEN abs($1) > len($0) THEN %s ELSE list_extract($0, $1) END";
    return Sql.of(
        call.element(0),
        template.formatted(zeroIndex(), outside),
        call.get(0),
        call.cast(call.as(1, INT), LONG));
  }

  private static String zeroIndex() {
    return Sql.raise(
        INVALID_INDEX_OF_ZERO, "The index 0 is invalid: the first element is 1, and the last -1.");
  }

  private static Expr slice(Call call) {
    String template =
        """
        CASE WHEN $0 IS NULL OR $1 + $2 IS NULL THEN NULL WHEN $1 = 0 OR $2 < 0 THEN %s
        WHEN $1 < -len($0) OR $2 = 0 THEN [] WHEN $1 > 0 THEN list_slice($0, $1, $1 + $2 - 1)
        ELSE list_slice($0, len($0) + $1 + 1, len($0) + $1 + $2) END"""
            .formatted(
                Sql.raise(
                    INVALID_PARAMETER_VALUE,
                    "`slice` needs a start other than 0 and a length of at least 0."));
    return Sql.cast(
        call.array(0).type(),
        template,
        call.get(0),
        call.cast(call.as(1, INT), LONG),
        call.cast(call.as(2, INT), LONG));
  }

  /** A position outside the array pads it with NULLs. */
  private static Expr insert(Call call) {
    Expr[] a = withElement(call, 2);
    String template =
        """
        CASE WHEN $0 IS NULL OR $2 IS NULL THEN NULL WHEN $2 = 0 THEN %s
        WHEN $2 > 0 THEN list_concat(list_resize($0, $3 - 1), [$1], list_slice($0, $3, len($0)))
        WHEN $3 > len($0) THEN list_concat([$1], list_resize(list_resize($0, 0), $3 - len($0) - 1), $0)
        ELSE list_concat(list_resize($0, len($0) - $3 + 1), [$1], list_slice($0, len($0) - $3 + 2, len($0))) END"""
            .formatted(zeroIndex());
    return Sql.let(
        List.of(a[0], a[1], call.cast(call.as(1, INT), LONG)),
        bound ->
            Sql.cast(
                a[0].type(),
                template,
                bound.get(0),
                bound.get(1),
                bound.get(2),
                limited(Sql.plain(LONG, "abs($0)", bound.get(2)))));
  }

  static Expr limited(Expr length) {
    return Sql.limited(length, MAX_MADE_LENGTH, "elements");
  }

  private static Expr join(Call call) {
    Expr strings = call.as(0, new ArrayType(STRING));
    if (call.size() == 3) {
      strings =
          Sql.of(
              strings.type(),
              "CASE WHEN $1 IS NOT NULL THEN list_transform($0, lambda e_: coalesce(e_, $1)) END",
              strings,
              call.as(2, STRING));
    }
    return ToText.joined(strings, call.as(1, STRING));
  }

  private static Expr zip(Call call) {
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < call.size(); i++) {
      fields.add(
          new Field(
              Objects.requireNonNullElse(call.get(i).label(), String.valueOf(i)), call.element(i)));
    }
    return Sql.let(
        call.arguments(),
        arrays -> zipped(arrays, elements -> Sql.struct(new StructType(fields), elements)));
  }

  /** Combines the elements at each position of named arrays; a shorter one is padded with NULLs. */
  static Expr zipped(List<Expr> arrays, Function<List<Expr>, Expr> combine) {
    Expr positions =
        new Expr(
            new ArrayType(LONG),
            "generate_series(1, greatest(len(" + Sql.join("), len(", arrays) + ")))");
    Expr result =
        Sql.transform(
            positions,
            at ->
                combine.apply(
                    arrays.stream()
                        .map(
                            array ->
                                Sql.plain(
                                    ((ArrayType) array.type()).element(),
                                    "list_extract($0, $1)",
                                    array,
                                    at))
                        .toList()));
    return whenAllKnown(arrays, result);
  }
}
