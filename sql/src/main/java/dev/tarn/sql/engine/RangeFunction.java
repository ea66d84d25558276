package dev.tarn.sql.engine;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.model.types.TypedValue;
import dev.tarn.operations.executor.Query;
import java.util.List;
import java.util.Map;

/** {@code range([start,] end [, step [, partitions]])}. */
final class RangeFunction {
  static final Map<String, TableFunction> FUNCTIONS =
      Map.of("range", (arguments, context) -> open(arguments));

  private RangeFunction() {}

  private static TableFunction.Source open(TableFunction.Arguments arguments) {
    List<Long> numbers = arguments.positional().stream().map(RangeFunction::whole).toList();
    long step = numbers.size() > 2 ? numbers.get(2) : 1;
    if (numbers.isEmpty() || numbers.size() > 4 || !arguments.named().isEmpty() || step == 0) {
      throw usage();
    }
    long start = numbers.size() == 1 ? 0 : numbers.get(0);
    long end = numbers.get(numbers.size() == 1 ? 0 : 1);
    String sql = "SELECT c0 FROM range(" + start + ", " + end + ", " + step + ") r(c0)";
    return new TableFunction.Source(
        new Query(sql, StructType.of(new Field("id", Primitive.LONG))), 0);
  }

  private static long whole(TypedValue argument) {
    if (argument.value() instanceof Number number && number.doubleValue() % 1 == 0) {
      return number.longValue();
    }
    throw usage();
  }

  private static TarnException usage() {
    return GeneralError.INVALID_PARAMETER_VALUE.with(
        "range takes whole numbers: (end), (start, end) or (start, end, step), with a step other than 0.");
  }
}
