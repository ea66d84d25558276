package dev.tarn.sql.binding;

import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.model.types.TypedValue;
import dev.tarn.sql.algebra.ScalarOperator;
import dev.tarn.sql.algebra.Signature;
import dev.tarn.sql.functions.CallContext;
import dev.tarn.sql.functions.Expr;
import dev.tarn.sql.functions.Functions;
import dev.tarn.sql.functions.GeneratorFunction;
import dev.tarn.sql.syntax.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** Binds a call of explode or another function that makes rows. */
final class GeneratorBinder {
  private final ExpressionBinder binder;
  private final Expression.Call call;
  private final List<String> names;
  private final CallBinder.Arguments arguments;
  private final int position;

  /** {@code position} is the item's place in a select list. */
  GeneratorBinder(ExpressionBinder binder, Expression item, int position) {
    this.binder = binder;
    this.call = (Expression.Call) (item instanceof Expression.Alias alias ? alias.operand() : item);
    this.names = item instanceof Expression.Alias alias ? alias.names() : List.of();
    this.arguments = new CallBinder(binder).arguments(call, null);
    this.position = position;
  }

  static boolean isGenerator(Expression item) {
    Expression value = item instanceof Expression.Alias alias ? alias.operand() : item;
    return value instanceof Expression.Call call
        && Functions.generator(call.function()).isPresent();
  }

  /** The values that a select list must compute for {@link #expandItems}. */
  List<Column> arguments() {
    List<Resolved> operands = Calls.operands(arguments.values());
    // Rows need a column even if the generator takes none from them.
    return (operands.isEmpty() ? List.of(binder.calls().constant(TypedValue.NULL)) : operands)
        .stream().map(value -> new Column("", value)).toList();
  }

  /** Takes rows of {@code count} other items and then the arguments, and gives the select list. */
  Bound expandItems(Bound rows, int count) {
    List<Resolved> operands =
        rows.columns().stream()
            .skip(count)
            .limit(Calls.operands(arguments.values()).size())
            .map(Column::value)
            .toList();
    Bound expanded = expand(rows, operands, generated -> generated.renamed(names));
    List<Column> columns = new ArrayList<>(expanded.columns().subList(0, count));
    columns.addAll(
        position, expanded.columns().subList(rows.columns().size(), expanded.columns().size()));
    return binder.binding().blocks().project(expanded, columns);
  }

  /** Joins the rows that the arguments were bound over with those made from each. */
  Bound expand(Bound rows, UnaryOperator<Bound> naming) {
    return expand(rows, Calls.operands(arguments.values()), naming);
  }

  private Bound expand(Bound rows, List<Resolved> operands, UnaryOperator<Bound> naming) {
    if (operands.stream().anyMatch(operand -> operand.hasAggregate() || operand.hasWindow())) {
      throw BindingError.UNSUPPORTED_GENERATOR.with(
          call.function() + " in FROM cannot use aggregate or window functions.");
    }
    GeneratorFunction function = Functions.generator(call.function()).orElseThrow();
    CallContext context = binder.calls().context();
    List<Expr> outputs =
        CallBinder.located(call, () -> function.apply(arguments.shapes(), context));
    List<Resolved> sources = new ArrayList<>();
    List<Field> fields = new ArrayList<>();
    for (Expr output : outputs) {
      int index = fields.size();
      fields.add(new Field(Objects.requireNonNullElse(output.label(), "col"), output.type()));
      Signature signature = new Signature(call.function(), output.type(), arguments.shapes());
      ScalarOperator operator =
          new ScalarOperator(
              binder.calls().newId(),
              signature,
              written -> function.apply(written, context).get(index).sql(),
              true);
      sources.add(new Resolved.Applied(operator, operands, output.type()));
    }
    return binder
        .binding()
        .expand(rows, sources, naming.apply(Bound.of(rows.plan(), new StructType(fields))));
  }
}
