package dev.tarn.sql.functions;

import dev.tarn.model.types.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The table that each family of functions adds to. Names of one function are set off by spaces. */
final class Registry {
  static final int MANY = Integer.MAX_VALUE;

  /** Writes a scalar call. */
  @FunctionalInterface
  interface Writer {
    Expr write(Call call);
  }

  /** Writes a call of an aggregate or window function. */
  @FunctionalInterface
  interface AggregateWriter {
    Expr write(Call call, Invocation invocation);
  }

  /** Gives the types of a lambda's variables from the arguments before it. */
  @FunctionalInterface
  interface LambdaTypes {
    List<DataType> of(Call earlier, int variables);
  }

  private record Overload(List<DataType> parameters, Function<Expr[], Expr> writer) {
    boolean accepts(Call call, BiPredicate<DataType, DataType> fits) {
      return IntStream.range(0, call.size())
          .allMatch(i -> fits.test(call.type(i), parameters.get(i)));
    }
  }

  final Map<String, ScalarFunction> scalars = new HashMap<>();
  final Map<String, AggregateFunction> aggregates = new HashMap<>();
  final Map<String, GeneratorFunction> generators = new HashMap<>();
  final Routine.Group routines = new Routine.Group();
  private final Map<String, List<Overload>> overloads = new HashMap<>();

  void add(String names, int min, int max, Writer writer) {
    define(
        names,
        scalars,
        name ->
            (arguments, context) ->
                writer.write(new Call(name, arguments, context).requireCount(min, max)));
  }

  /** One form of a function, as a template. The first form that fits a call is used. */
  void sql(String names, List<DataType> parameters, DataType result, String template) {
    overload(names, parameters, arguments -> Sql.cast(result, template, arguments));
  }

  /** One form of a function, as a routine. */
  void java(String names, List<DataType> parameters, DataType result, Routine.Body body) {
    String name = names.split(" ", -1)[0] + "_" + overloads.getOrDefault(names, List.of()).size();
    overload(names, parameters, routines.add(name, parameters, result, body)::call);
  }

  /** One form of a function, written from arguments that have the parameters' types. */
  void overload(String names, List<DataType> parameters, Function<Expr[], Expr> writer) {
    if (!overloads.containsKey(names)) {
      List<Overload> forms = new ArrayList<>();
      overloads.put(names, forms);
      add(names, 0, MANY, call -> choose(forms, call));
    }
    Objects.requireNonNull(overloads.get(names)).add(new Overload(parameters, writer));
  }

  void nondeterministic(String names, int min, int max, Writer writer) {
    define(
        names,
        scalars,
        name ->
            new ScalarFunction() {
              @Override
              public Expr apply(List<Expr> arguments, CallContext context) {
                return writer.write(new Call(name, arguments, context).requireCount(min, max));
              }

              @Override
              public boolean isDeterministic() {
                return false;
              }
            });
  }

  void higherOrder(String names, int min, int max, LambdaTypes types, Writer writer) {
    define(
        names,
        scalars,
        name ->
            new ScalarFunction() {
              @Override
              public Expr apply(List<Expr> arguments, CallContext context) {
                return writer.write(new Call(name, arguments, context).requireCount(min, max));
              }

              @Override
              public List<DataType> lambdaParameters(List<Expr> earlier, int variables) {
                return types.of(new Call(name, earlier, CallContext.TYPES_ONLY), variables);
              }
            });
  }

  void aggregate(String names, int min, int max, AggregateWriter writer) {
    define(
        names,
        aggregates,
        name ->
            (arguments, invocation, context) ->
                writer.write(
                    new Call(name, arguments, context).requireCount(min, max), invocation));
  }

  void window(String names, int min, int max, AggregateWriter writer) {
    define(
        names,
        aggregates,
        name ->
            new AggregateFunction() {
              @Override
              public Expr apply(List<Expr> arguments, Invocation invocation, CallContext context) {
                return writer.write(
                    new Call(name, arguments, context).requireCount(min, max), invocation);
              }

              @Override
              public boolean needsWindow() {
                return true;
              }
            });
  }

  void generator(String names, int min, int max, Function<Call, List<Expr>> writer) {
    define(
        names,
        generators,
        name ->
            (arguments, context) ->
                writer.apply(new Call(name, arguments, context).requireCount(min, max)));
  }

  private static <T> void define(String names, Map<String, T> table, Function<String, T> function) {
    for (String name : names.split(" ", -1)) {
      if (table.put(name, function.apply(name)) != null) {
        throw new IllegalStateException(name + " is defined twice");
      }
    }
  }

  private static Expr choose(List<Overload> forms, Call call) {
    List<Overload> sized =
        forms.stream().filter(form -> form.parameters().size() == call.size()).toList();
    if (sized.isEmpty()) {
      throw call.wrongCount(
          forms.stream()
              .map(form -> String.valueOf(form.parameters().size()))
              .distinct()
              .sorted()
              .collect(Collectors.joining(" or ")));
    }
    Overload chosen =
        Stream.concat(
                sized.stream().filter(form -> form.accepts(call, DataType::equals)),
                sized.stream().filter(form -> form.accepts(call, Coercion::isImplicit)))
            .findFirst()
            .orElse(sized.get(0));
    Expr[] arguments = new Expr[call.size()];
    Arrays.setAll(arguments, i -> call.as(i, chosen.parameters().get(i)));
    return chosen.writer().apply(arguments);
  }
}
