package dev.tarn.sql.functions;

import dev.tarn.model.errors.ErrorClass;
import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.ExecutorSql;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/**
 * Fills templates of executor SQL, in which {@code $0}, {@code $1}, … stand for arguments. A
 * template is always our own text; whatever comes from a user enters as an argument.
 */
final class Sql {
  private static final Pattern SLOT = Pattern.compile("\\$(\\d)");
  private static final Pattern NAME = Pattern.compile("[\\w.\"]+");

  private Sql() {}

  /** Fills a template so that each argument is written and computed once. */
  static Expr of(DataType type, String template, Expr... arguments) {
    int[] uses = new int[arguments.length];
    SLOT.matcher(template).results().forEach(slot -> uses[Integer.parseInt(slot.group(1))]++);
    // The executor allows no subquery inside a lambda, and would compute it for every element.
    boolean hasLambda = template.contains("lambda ");
    for (int i = 0; i < arguments.length; i++) {
      if ((uses[i] > 1 || hasLambda) && !isAtom(arguments[i])) {
        return let(List.of(arguments), bound -> plain(type, template, bound.toArray(Expr[]::new)));
      }
    }
    return plain(type, template, arguments);
  }

  /** As {@link #of}, for a template whose own type may differ or that is not a single operand. */
  static Expr cast(DataType type, String template, Expr... arguments) {
    return of(type, ExecutorSql.cast(template, type), arguments);
  }

  /** Fills a template as it stands, so that an argument in a branch is computed only there. */
  static Expr plain(DataType type, String template, Expr... arguments) {
    return new Expr(
        type,
        SLOT.matcher(template)
            .replaceAll(
                slot ->
                    Matcher.quoteReplacement(arguments[Integer.parseInt(slot.group(1))].sql())));
  }

  static Expr let(Expr value, UnaryOperator<Expr> body) {
    return let(List.of(value), bound -> body.apply(bound.get(0)));
  }

  static Expr let(Expr first, Expr second, BinaryOperator<Expr> body) {
    return let(List.of(first, second), bound -> body.apply(bound.get(0), bound.get(1)));
  }

  /** Computes the values once, and gives the body names for them that it may use freely. */
  static Expr let(List<Expr> values, Function<List<Expr>, Expr> body) {
    List<Expr> bound = new ArrayList<>();
    List<Expr> variables = new ArrayList<>();
    List<Expr> computed = new ArrayList<>();
    for (Expr value : values) {
      if (isAtom(value)) {
        bound.add(value);
      } else {
        Expr variable = variable("v" + variables.size(), value.type(), value);
        bound.add(variable);
        variables.add(variable);
        computed.add(value);
      }
    }
    Expr result = body.apply(bound);
    if (variables.isEmpty()) {
      return result;
    }
    return new Expr(
        result.type(),
        "invoke(lambda %s: %s, %s)".formatted(list(variables), result.sql(), list(computed)));
  }

  /** Maps each element of an array. The body may use only its argument and names from a let. */
  static Expr transform(Expr array, UnaryOperator<Expr> body) {
    Expr element = variable("e", ((ArrayType) array.type()).element(), array);
    Expr result = body.apply(element);
    return plain(
        new ArrayType(result.type()), "list_transform($0, lambda $1: $2)", array, element, result);
  }

  static Expr field(Expr struct, int position) {
    DataType type = ((StructType) struct.type()).field(position).type();
    return plain(type, "struct_extract($0, '" + ExecutorSql.field(position) + "')", struct);
  }

  /** Every field of a struct. */
  static List<Expr> fields(Expr struct) {
    int size = ((StructType) struct.type()).size();
    return IntStream.range(0, size).mapToObj(i -> field(struct, i)).toList();
  }

  static Expr struct(StructType type, List<Expr> values) {
    StringJoiner entries = new StringJoiner(", ", "struct_pack(", ")");
    for (int i = 0; i < values.size(); i++) {
      entries.add(ExecutorSql.field(i) + " := " + values.get(i).sql());
    }
    return new Expr(type, entries.toString());
  }

  /** The result, or NULL if the guard, which should be a name, is NULL. */
  static Expr unlessNull(Expr guard, Expr result) {
    return plain(result.type(), "CASE WHEN $0 IS NOT NULL THEN $1 END", guard, result);
  }

  static Expr call(DataType type, String function, List<Expr> arguments) {
    return new Expr(type, function + "(" + list(arguments) + ")");
  }

  static String list(List<Expr> expressions) {
    return join(", ", expressions);
  }

  static String join(String separator, List<Expr> expressions) {
    return expressions.stream().map(Expr::sql).collect(Collectors.joining(separator));
  }

  /**
   * A size that fails the statement if it is above a limit. The check must wrap the size, not its
   * use: the executor computes a constant even in a branch that no row takes.
   */
  static Expr limited(Expr size, int limit, String unit) {
    if (size.value() instanceof Number known && known.longValue() <= limit) {
      return size;
    }
    String failure =
        raise(
            GeneralError.LIMIT_EXCEEDED,
            "A value may be made with at most " + limit + " " + unit + ".");
    return cast(size.type(), "CASE WHEN $0 > " + limit + " THEN " + failure + " ELSE $0 END", size);
  }

  /** A piece of a template that fails the statement. The message may show arguments. */
  static String raise(ErrorClass errorClass, String message) {
    return ExecutorSql.raise(
        errorClass,
        SLOT.matcher(ExecutorSql.string(message)).replaceAll("', CAST($0 AS VARCHAR), '"));
  }

  /**
   * Names a variable after what it stands for, so that nested scopes do not capture each other's
   * names and equal expressions stay equal as text.
   */
  static Expr variable(String prefix, DataType type, Expr source) {
    CRC32 checksum = new CRC32();
    checksum.update(source.sql().getBytes(StandardCharsets.UTF_8));
    return new Expr(type, prefix + "_" + Long.toHexString(checksum.getValue()));
  }

  private static boolean isAtom(Expr value) {
    return value.constant() != null || NAME.matcher(value.sql()).matches();
  }
}
