package dev.tarn.sql.pruning;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.OrderKeeping;
import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.predicates.Term;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.model.types.TypedValue;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Query;
import dev.tarn.sql.algebra.ConstantOperator;
import dev.tarn.sql.algebra.ScalarOperator;
import dev.tarn.sql.algebra.Signature;
import dev.tarn.sql.algebra.TypedOperator;
import dev.tarn.sql.functions.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Reads from a condition on a table's columns what file statistics can judge. */
public record PredicateTranslator(OperationContext operation, StructType columns) {
  private static final Map<SqlKind, Predicate.Comparison> COMPARISONS =
      Map.of(
          SqlKind.EQUALS, Predicate.Comparison.EQUAL,
          SqlKind.LESS_THAN, Predicate.Comparison.LESS,
          SqlKind.LESS_THAN_OR_EQUAL, Predicate.Comparison.LESS_OR_EQUAL,
          SqlKind.GREATER_THAN, Predicate.Comparison.GREATER,
          SqlKind.GREATER_THAN_OR_EQUAL, Predicate.Comparison.GREATER_OR_EQUAL);

  public Predicate translate(RexNode condition) {
    TypedValue constant = constant(condition);
    if (constant != null) {
      return constant.value() instanceof Boolean truth
          ? (truth ? Predicate.TRUE : Predicate.FALSE)
          : Predicate.NULL;
    }
    Term flag = term(condition);
    if (flag != null) {
      return condition.getType().getSqlTypeName() == SqlTypeName.BOOLEAN
          ? compare(flag, Predicate.Comparison.EQUAL, true)
          : Predicate.UNKNOWN;
    }
    if (!(condition instanceof RexCall call)) {
      return Predicate.UNKNOWN;
    }
    List<RexNode> operands = call.getOperands();
    return switch (call.getKind()) {
      case AND -> Predicate.and(operands.stream().map(this::translate).toList());
      case OR -> Predicate.or(operands.stream().map(this::translate).toList());
      case NOT -> not(translate(operands.get(0)));
      case IS_NULL -> isNull(operands.get(0));
      case IS_NOT_NULL -> not(isNull(operands.get(0)));
      default -> COMPARISONS.containsKey(call.getKind()) ? comparison(call) : function(call);
    };
  }

  /** All of these conditions. */
  public Predicate translate(List<RexNode> conditions) {
    return Predicate.and(conditions.stream().map(this::translate).toList());
  }

  public static Predicate.@Nullable Comparison comparison(SqlKind kind) {
    return COMPARISONS.get(kind);
  }

  /** The column or struct field that a value is, if its type is flat. */
  public @Nullable TypedColumnPath column(RexNode value) {
    Term term = term(value);
    DataType type = typeOf(value);
    return term == null || !term.steps().isEmpty() || type == null || type.isNested()
        ? null
        : new TypedColumnPath(term.column(), type);
  }

  /** The type of a value that has a {@link #term}. */
  public @Nullable DataType typeOf(RexNode value) {
    if (value instanceof RexInputRef field) {
      return field.getIndex() < columns.size() ? columns.field(field.getIndex()).type() : null;
    }
    return value instanceof RexCall call && call.getOperator() instanceof TypedOperator operator
        ? operator.type()
        : null;
  }

  /** The column behind a value, if the value keeps its order. */
  public @Nullable Term term(RexNode value) {
    if (value instanceof RexInputRef field) {
      return field.getIndex() < columns.size()
          ? Term.of(ColumnPath.of(columns.field(field.getIndex()).name()))
          : null;
    }
    if (value instanceof RexCall call
        && call.getOperator() instanceof ScalarOperator operator
        && operator.signature().function().equals("date_trunc")) {
      OrderKeeping truncation =
          OrderKeepingFunctions.dateTrunc(operator.signature(), operation.zone());
      Term time = term(call.getOperands().get(0));
      return truncation == null || time == null ? null : time.then(truncation);
    }
    Signature signature = unary(value);
    Term inner = signature == null ? null : term(((RexCall) value).getOperands().get(0));
    if (signature == null || inner == null) {
      return null;
    }
    if (signature.function().equals(".")
        && signature.arguments().get(0).type() instanceof StructType struct) {
      TypedValue name = constant(signature.arguments().get(1));
      int position =
          name != null && name.value() instanceof String text ? struct.indexOf(text) : -1;
      return position < 0 ? null : Term.of(inner.column().child(struct.field(position).name()));
    }
    OrderKeeping step = OrderKeepingFunctions.of(signature, operation.zone());
    return step == null ? null : inner.then(step);
  }

  /** The signature of a function whose first argument, and no other, varies. */
  private static @Nullable Signature unary(RexNode value) {
    return value instanceof RexCall call
            && call.getOperator() instanceof ScalarOperator operator
            && call.getOperands().size() == 1
            && Signature.isOperand(operator.signature().arguments().get(0))
        ? operator.signature()
        : null;
  }

  private static Predicate not(Predicate predicate) {
    return predicate.equals(Predicate.UNKNOWN) ? predicate : new Predicate.Not(predicate);
  }

  private Predicate isNull(RexNode value) {
    Term term = term(value);
    return term == null ? Predicate.UNKNOWN : new Predicate.IsNull(term);
  }

  private Predicate comparison(RexCall call) {
    for (int side = 0; side < 2; side++) {
      Term term = term(call.getOperands().get(side));
      TypedValue value = term == null ? null : constant(call.getOperands().get(1 - side));
      if (term != null && value != null) {
        SqlKind kind = side == 0 ? call.getKind() : call.getKind().reverse();
        return compare(term, Objects.requireNonNull(COMPARISONS.get(kind)), value.value());
      }
    }
    return Predicate.UNKNOWN;
  }

  private static Predicate compare(
      Term term, Predicate.Comparison comparison, @Nullable Object value) {
    return value == null ? Predicate.NULL : new Predicate.Compare(term, comparison, value);
  }

  private Predicate function(RexCall call) {
    Signature signature = unary(call);
    Term term = signature == null ? null : term(call.getOperands().get(0));
    if (signature == null
        || term == null
        || !Set.of("in", "<=>", "like", "startswith").contains(signature.function())) {
      return Predicate.UNKNOWN;
    }
    DataType type = signature.arguments().get(0).type();
    List<@Nullable Object> values = new ArrayList<>();
    for (Expr argument : signature.arguments().subList(1, signature.arguments().size())) {
      TypedValue value = constant(argument);
      if (value == null || type.isNested() || !argument.type().equals(type)) {
        return Predicate.UNKNOWN;
      }
      values.add(value.value());
    }
    Object first = values.get(0);
    return switch (signature.function()) {
      case "in" -> {
        Predicate in = new Predicate.In(term, values.stream().filter(Objects::nonNull).toList());
        yield values.contains(null) ? Predicate.or(List.of(in, Predicate.NULL)) : in;
      }
      case "<=>" ->
          first == null
              ? new Predicate.IsNull(term)
              : Predicate.and(
                  List.of(
                      not(new Predicate.IsNull(term)),
                      compare(term, Predicate.Comparison.EQUAL, first)));
      case "like" ->
          first instanceof String pattern && values.size() == 1
              ? like(term, pattern)
              : Predicate.UNKNOWN;
      default ->
          first instanceof String prefix
              ? new Predicate.StartsWith(term, prefix)
              : Predicate.UNKNOWN;
    };
  }

  private static Predicate like(Term term, String pattern) {
    StringBuilder prefix = new StringBuilder();
    int at = 0;
    for (; at < pattern.length() && pattern.charAt(at) != '%' && pattern.charAt(at) != '_'; at++) {
      if (pattern.charAt(at) == '\\' && at + 1 < pattern.length()) {
        at++;
      }
      prefix.append(pattern.charAt(at));
    }
    if (at == pattern.length()) {
      return compare(term, Predicate.Comparison.EQUAL, prefix.toString());
    }
    Predicate starts = new Predicate.StartsWith(term, prefix.toString());
    return pattern.substring(at).matches("%+")
        ? starts
        : Predicate.and(List.of(starts, Predicate.UNKNOWN));
  }

  private @Nullable TypedValue constant(RexNode value) {
    return value instanceof RexCall call && call.getOperator() instanceof ConstantOperator constant
        ? constant(constant.value())
        : null;
  }

  private @Nullable TypedValue constant(Expr value) {
    if (value.constant() != null) {
      return value.constant();
    }
    try {
      Query query =
          new Query(
              "SELECT " + value.sql() + " AS c0", StructType.of(new Field("value", value.type())));
      return new TypedValue(value.type(), operation.execution().fetch(query).get(0).get(0));
    } catch (TarnException failure) {
      // Nothing is pruned by it, so the query itself reports the failure if it gets that far.
      return null;
    }
  }
}
