package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.INT;
import static dev.tarn.sql.functions.FunctionError.DATATYPE_MISMATCH__VALUE_OUT_OF_RANGE;

import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.StructType;
import dev.tarn.model.types.TypedValue;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Functions that make rows. The {@code _outer} forms make one row of NULLs instead of none. */
final class Generators {
  private Generators() {}

  static void register(Registry table) {
    table.generator("explode explode_outer", 1, 1, Generators::explode);
    table.generator("posexplode posexplode_outer", 1, 1, Generators::explodeWithPosition);
    table.generator("inline inline_outer", 1, 1, Generators::inline);
    table.generator("stack", 2, Registry.MANY, Generators::stack);
  }

  private static List<Expr> explode(Call call) {
    if (call.type(0) instanceof MapType) {
      return columns(call, Maps.entries(call.get(0)));
    }
    if (!(call.type(0) instanceof ArrayType)) {
      throw call.mismatch(0, "ARRAY or MAP");
    }
    return List.of(unnest(call, call.get(0), "col"));
  }

  private static List<Expr> explodeWithPosition(Call call) {
    List<Expr> columns = new ArrayList<>(explode(call));
    String size = call.type(0) instanceof MapType ? "CAST(cardinality($0) AS BIGINT)" : "len($0)";
    columns.add(
        0, unnest(call, Sql.cast(new ArrayType(INT), "range(" + size + ")", call.get(0)), "pos"));
    return columns;
  }

  private static List<Expr> inline(Call call) {
    if (!(call.element(0) instanceof StructType)) {
      throw call.mismatch(0, "an ARRAY of STRUCT");
    }
    return columns(call, call.get(0));
  }

  private static List<Expr> columns(Call call, Expr structs) {
    StructType row = (StructType) ((ArrayType) structs.type()).element();
    Expr element = unnest(call, structs, "");
    return IntStream.range(0, row.size())
        .mapToObj(i -> Sql.field(element, i).labelled(row.field(i).name()))
        .toList();
  }

  private static List<Expr> stack(Call call) {
    int rows = call.constantInt(0);
    if (rows < 1 || rows > 100_000) {
      throw DATATYPE_MISMATCH__VALUE_OUT_OF_RANGE.with("`stack` makes from 1 to 100000 rows.");
    }
    int width = (call.size() - 2) / rows + 1;
    List<Expr> columns = new ArrayList<>();
    for (int column = 0; column < width; column++) {
      List<Expr> cells = new ArrayList<>();
      for (int row = 0; row < rows; row++) {
        int position = 1 + row * width + column;
        cells.add(position < call.size() ? call.get(position) : Expr.of(TypedValue.NULL));
      }
      columns.add(unnest(call, call.invoke("array", cells.toArray(Expr[]::new)), "col" + column));
    }
    return columns;
  }

  private static Expr unnest(Call call, Expr array, String label) {
    Expr rows =
        call.name().endsWith("_outer")
            ? Sql.cast(array.type(), "CASE WHEN len($0) > 0 THEN $0 ELSE [NULL] END", array)
            : array;
    return Sql.plain(((ArrayType) array.type()).element(), "unnest($0)", rows).labelled(label);
  }
}
