package dev.tarn.sql.functions;

import static dev.tarn.sql.functions.FunctionError.ARITHMETIC_OVERFLOW;
import static dev.tarn.sql.functions.FunctionError.DATETIME_FIELD_OUT_OF_BOUNDS;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.types.DataType;
import dev.tarn.operations.executor.HostFunction;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A function that Java computes, where Spark's meaning is the JDK's and the executor's differs. It
 * runs at once on constants and otherwise is called back from the executor, at a far higher cost a
 * row than SQL: common inputs should take a path in SQL first. A NULL argument gives NULL.
 */
record Routine(String name, List<DataType> parameters, DataType result, Body body) {
  /** The computation, on values in the Java classes that their types name. */
  @FunctionalInterface
  interface Body {
    @Nullable Object apply(Values arguments);
  }

  /** The arguments of one call. */
  static final class Values {
    private final Object[] values;

    private Values(Object[] values) {
      this.values = values;
    }

    Object get(int position) {
      return values[position];
    }

    String text(int position) {
      return (String) values[position];
    }

    boolean flag(int position) {
      return (Boolean) values[position];
    }

    int integer(int position) {
      return (Integer) values[position];
    }

    long whole(int position) {
      return (Long) values[position];
    }

    double real(int position) {
      return (Double) values[position];
    }

    byte[] bytes(int position) {
      return (byte[]) values[position];
    }

    LocalDate date(int position) {
      return (LocalDate) values[position];
    }

    Instant instant(int position) {
      return (Instant) values[position];
    }

    LocalDateTime local(int position) {
      return (LocalDateTime) values[position];
    }

    ZoneId zone(int position) {
      return Literals.parseZone(text(position));
    }
  }

  /** The routines of one class, which {@link RoutineProvider} must list. */
  static final class Group {
    private final List<Routine> routines = new ArrayList<>();

    Routine add(String name, List<DataType> parameters, DataType result, Body body) {
      Routine routine = new Routine("tarn_" + name, parameters, result, body);
      routines.add(routine);
      return routine;
    }

    Stream<Routine> stream() {
      return routines.stream();
    }
  }

  /** A call on arguments that have exactly the parameters' types. */
  Expr call(Expr... arguments) {
    return fold(arguments).orElseGet(() -> callBack(arguments));
  }

  /** A call that the executor answers by a template where a condition holds, without Java. */
  Expr unless(String condition, String template, Expr... arguments) {
    String choice =
        "CASE WHEN %s THEN %s ELSE $%d END".formatted(condition, template, arguments.length);
    return fold(arguments)
        .orElseGet(
            () ->
                Sql.let(
                    List.of(arguments),
                    bound -> {
                      Expr[] slots = bound.toArray(new Expr[arguments.length + 1]);
                      slots[arguments.length] = callBack(bound.toArray(Expr[]::new));
                      return Sql.plain(result, choice, slots);
                    }));
  }

  HostFunction hosted() {
    Carrier[] carriers = parameters.stream().map(Carrier::of).toArray(Carrier[]::new);
    Carrier output = Carrier.of(result);
    return new HostFunction(
        name,
        Arrays.stream(carriers).map(Carrier::type).toList(),
        output.type(),
        carried -> {
          Object[] values = new Object[carried.length];
          for (int i = 0; i < values.length; i++) {
            values[i] = carriers[i].toValue().apply(carried[i]);
          }
          return compute(values, output.fromValue());
        });
  }

  private @Nullable Object compute(Object[] values, UnaryOperator<Object> finish) {
    try {
      Object value = body.apply(new Values(values));
      return value == null ? null : finish.apply(value);
    } catch (ArithmeticException overflow) {
      throw ARITHMETIC_OVERFLOW.with(overflow.getMessage() + ".", overflow);
    } catch (DateTimeException invalid) {
      throw DATETIME_FIELD_OUT_OF_BOUNDS.with(invalid.getMessage() + ".", invalid);
    }
  }

  private Optional<Expr> fold(Expr... arguments) {
    if (Arrays.stream(arguments).anyMatch(argument -> argument.constant() == null)) {
      return Optional.empty();
    }
    if (Arrays.stream(arguments).anyMatch(Expr::isNull)) {
      return Optional.of(Expr.folded(result, null));
    }
    try {
      Object[] values = Arrays.stream(arguments).map(Expr::value).toArray();
      return Optional.of(Expr.folded(result, compute(values, value -> value)));
    } catch (TarnException | ArithmeticException failure) {
      // The call may sit in a branch that no row takes, so it must fail only when it runs.
      return Optional.empty();
    }
  }

  private Expr callBack(Expr... arguments) {
    List<Expr> carried = new ArrayList<>();
    for (int i = 0; i < arguments.length; i++) {
      Carrier carrier = Carrier.of(parameters.get(i));
      carried.add(Sql.plain(carrier.type(), carrier.toCarrier(), arguments[i]));
    }
    Carrier output = Carrier.of(result);
    return Sql.plain(result, output.fromCarrier(), Sql.call(output.type(), name, carried));
  }
}
