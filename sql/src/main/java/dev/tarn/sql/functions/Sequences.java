package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.DAY_TIME_INTERVAL;
import static dev.tarn.model.types.Primitive.INT;
import static dev.tarn.model.types.Primitive.LONG;
import static dev.tarn.model.types.Primitive.TIMESTAMP_NTZ;
import static dev.tarn.model.types.Primitive.YEAR_MONTH_INTERVAL;
import static dev.tarn.sql.functions.FunctionError.INVALID_PARAMETER_VALUE;

import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code sequence}, of integers or times. */
final class Sequences {
  private Sequences() {}

  static Expr sequence(Call call) {
    List<Expr> ends = call.unified(call.arguments().subList(0, 2));
    DataType type = ends.get(0).type();
    if (!type.isIntegral() && !type.isDatetime()) {
      throw call.mismatch(0, "an integer, DATE or TIMESTAMP");
    }
    if (type.isIntegral()) {
      List<Expr> all = call.unified(call.arguments());
      Expr step = call.size() == 3 ? call.cast(call.integral(2), LONG) : null;
      return Sql.cast(
          new ArrayType(all.get(0).type()),
          "$0",
          steps(call.cast(all.get(0), LONG), call.cast(all.get(1), LONG), step));
    }
    if (call.size() == 3 && !call.type(2).isInterval()) {
      throw call.mismatch(2, "an INTERVAL");
    }
    Expr given = call.size() == 3 ? call.get(2) : Expr.of(DAY_TIME_INTERVAL, Duration.ofDays(1));
    return Sql.let(
        List.of(ends.get(0), ends.get(1), given),
        a -> {
          Expr step =
              call.size() == 3
                  ? a.get(2)
                  : Sql.plain(
                      DAY_TIME_INTERVAL,
                      "CASE WHEN $0 <= $1 THEN $2 ELSE - $2 END",
                      a.toArray(Expr[]::new));
          return Sql.let(step, bound -> times(call, a.get(0), a.get(1), bound));
        });
  }

  /** Each time is counted from the start, so that a 31st comes back after a shorter month. */
  private static Expr times(Call call, Expr start, Expr stop, Expr step) {
    boolean monthly = step.type() == YEAR_MONTH_INTERVAL;
    Expr length = call.cast(Times.length(step), LONG);
    // A little more than the distance, as months and days vary in length; the excess is dropped.
    String distance =
        monthly
            ? "date_diff('month', $0, $1)"
            : "epoch_us($1) - epoch_us($0) + sign($2) * 7200000000";
    Expr span =
        Sql.cast(
            LONG,
            distance,
            call.cast(start, TIMESTAMP_NTZ),
            call.cast(stop, TIMESTAMP_NTZ),
            length);
    Expr checked =
        Sql.plain(
            LONG,
            "CASE WHEN $0 <> $1 AND ($0 < $1) <> ($2 > 0) THEN -$2 ELSE $3 END",
            start,
            stop,
            length,
            span);
    Expr times =
        Sql.transform(
            steps(Expr.of(LONG, 0L), checked, length),
            offset ->
                call.cast(
                    call.invoke(
                        "+",
                        start,
                        Times.interval(
                            step.type(), monthly ? Sql.cast(INT, "$0", offset) : offset)),
                    start.type()));
    return Sql.of(
        times.type(),
        "list_filter($0, lambda e_: CASE WHEN $2 > 0 THEN e_ <= $1 ELSE e_ >= $1 END)",
        times,
        stop,
        length);
  }

  private static Expr steps(Expr start, Expr stop, @Nullable Expr step) {
    String count =
        """
        CASE WHEN $0 IS NULL OR $1 IS NULL OR $2 IS NULL THEN NULL WHEN $0 = $1 THEN 1
        WHEN $2 = 0 OR ($0 < $1) <> ($2 > 0) THEN %s
        ELSE least((CAST($1 AS HUGEINT) - $0) // nullif($2, 0) + 1, 2147483647) END"""
            .formatted(
                Sql.raise(
                    INVALID_PARAMETER_VALUE,
                    "The step of `sequence` does not lead from its start to its end."));
    return Sql.let(
        List.of(start, stop, step == null ? Expr.of(1) : step),
        a -> {
          Expr by =
              step == null
                  ? Sql.plain(INT, "CASE WHEN $0 <= $1 THEN 1 ELSE -1 END", a.get(0), a.get(1))
                  : a.get(2);
          Expr length = ArrayFunctions.limited(Sql.cast(LONG, count, a.get(0), a.get(1), by));
          return Sql.of(
              new ArrayType(LONG),
              "list_transform(range($0), lambda e_: $1 + e_ * $2)",
              length,
              a.get(0),
              by);
        });
  }
}
