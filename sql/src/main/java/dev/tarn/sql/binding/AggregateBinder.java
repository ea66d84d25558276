package dev.tarn.sql.binding;

import dev.tarn.model.names.Names;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.TypedValue;
import dev.tarn.sql.algebra.AggregateOperator;
import dev.tarn.sql.algebra.Signature;
import dev.tarn.sql.functions.AggregateFunction;
import dev.tarn.sql.functions.CallContext;
import dev.tarn.sql.functions.Invocation;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Window;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Binds calls of aggregate and window functions. */
record AggregateBinder(ExpressionBinder binder) {
  /** The name, which no user can type, of the columns that list a block's grouping keys. */
  static final String GROUPING_KEY = "";

  Resolved bind(Expression.Call call, AggregateFunction function) {
    Expression.Clauses clauses = call.clauses();
    Window over = clauses.over();
    if (over == null && function.needsWindow()) {
      throw BindingError.WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE.with(
          call.function() + call.position().suffix() + " needs an OVER clause.");
    }
    ExpressionBinder inner = over == null ? binder.in(binder.scope().insideAggregate()) : binder;
    CallBinder.Arguments arguments = new CallBinder(inner).arguments(call, null);
    List<Resolved> operands = new ArrayList<>(Calls.operands(arguments.values()));
    Expression filter = clauses.filter();
    if (filter != null) {
      operands.add(binder.calls().condition(inner.bind(filter), "FILTER"));
    }
    if (operands.stream()
        .anyMatch(operand -> operand.hasWindow() || (over == null && operand.hasAggregate()))) {
      throw BindingError.NESTED_AGGREGATE_FUNCTION.with(
          call.function()
              + call.position().suffix()
              + " has an aggregate or window function inside it; compute that in a subquery.");
    }
    CallContext context = binder.calls().context();
    Invocation sample =
        new Invocation(
            clauses.distinct(),
            clauses.ignoreNulls(),
            filter == null ? null : Signature.OPERAND,
            over == null ? null : "");
    DataType type =
        CallBinder.located(call, () -> function.apply(arguments.shapes(), sample, context)).type();
    Signature signature = new Signature(call.function(), type, arguments.shapes());
    AggregateOperator.Options options =
        new AggregateOperator.Options(clauses.distinct(), clauses.ignoreNulls(), filter != null);
    AggregateOperator operator =
        new AggregateOperator(
            binder.calls().id(List.of(signature.key(), options)),
            signature,
            options,
            (written, invocation) -> function.apply(written, invocation, context).sql());
    Resolved.Applied applied = new Resolved.Applied(operator, operands, type);
    if (over == null) {
      return applied;
    }
    Window window = complete(over, 0);
    if (function.needsWindow() && window.order().isEmpty()) {
      throw BindingError.INVALID_WINDOW_SPECIFICATION.with(
          call.function() + call.position().suffix() + " needs a window with ORDER BY.");
    }
    return windowed(applied, window);
  }

  Resolved grouping(Expression.Call call) {
    List<Resolved> keys =
        binder.scope().aggregated().stream()
            .flatMap(List::stream)
            .filter(column -> column.name().equals(GROUPING_KEY))
            .map(Column::value)
            .toList();
    ExpressionBinder inner = binder.in(binder.scope().insideAggregate());
    List<Resolved> asked = call.arguments().stream().map(inner::bind).toList();
    boolean single = call.function().equals("grouping");
    if (keys.isEmpty() || !keys.containsAll(asked) || (single && asked.size() != 1)) {
      throw BindingError.UNSUPPORTED_GROUPING_EXPRESSION.with(
          call.function()
              + call.position().suffix()
              + " takes keys of the query's ROLLUP, CUBE or GROUPING SETS.");
    }
    Resolved bits =
        new Resolved.Applied(
            SqlStdOperatorTable.GROUPING, asked.isEmpty() ? keys : asked, Primitive.LONG);
    return binder.calls().cast(bits, single ? Primitive.BYTE : Primitive.LONG);
  }

  private Window complete(Window window, int depth) {
    String name = window.base();
    if (name == null) {
      return window;
    }
    Window named = binder.scope().windows().get(name);
    if (named == null || depth > binder.scope().windows().size()) {
      throw BindingError.INVALID_WINDOW_SPECIFICATION.with(
          "The WINDOW clause does not define " + Names.quote(name) + ".");
    }
    Window base = complete(named, depth + 1);
    return new Window(
        null,
        window.partition().isEmpty() ? base.partition() : window.partition(),
        window.order().isEmpty() ? base.order() : window.order(),
        window.frame() == null ? base.frame() : window.frame());
  }

  private Resolved windowed(Resolved.Applied function, Window window) {
    List<Resolved> partition = window.partition().stream().map(binder::bind).toList();
    List<Resolved.Sorted> order =
        window.order().stream()
            .map(
                key ->
                    new Resolved.Sorted(
                        binder.calls().orderKey(binder.bind(key.key())),
                        key.descending(),
                        key.nullsFirst()))
            .toList();
    Window.Frame frame = window.frame();
    boolean whole =
        frame != null
            && isUnbounded(frame.lower(), Window.Direction.PRECEDING)
            && isUnbounded(frame.upper(), Window.Direction.FOLLOWING);
    return new Resolved.Over(
        function,
        partition,
        order,
        frame == null
            ? null
            : new Resolved.Frame(
                frame.rows() || whole,
                edge(frame.lower(), frame, order),
                edge(frame.upper(), frame, order)));
  }

  private static boolean isUnbounded(Window.Bound bound, Window.Direction direction) {
    return bound.direction() == direction && bound.offset() == null;
  }

  private Resolved.Edge edge(Window.Bound bound, Window.Frame frame, List<Resolved.Sorted> order) {
    Expression written = bound.offset();
    if (written == null) {
      return new Resolved.Edge(bound.direction(), null);
    }
    Resolved offset = binder.bind(written);
    if (offset.constant() == null || (frame.rows() && !offset.type().isIntegral())) {
      throw BindingError.INVALID_WINDOW_SPECIFICATION.with(
          "A frame's offset must be a constant, and for ROWS a whole number.");
    }
    DataType key = frame.rows() || order.isEmpty() ? offset.type() : order.get(0).key().type();
    if (key == Primitive.DATE && offset.type().isIntegral()) {
      offset =
          binder
              .calls()
              .call(
                  "*",
                  binder
                      .calls()
                      .constant(new TypedValue(Primitive.DAY_TIME_INTERVAL, Duration.ofDays(1))),
                  offset);
    } else if (key.isNumeric() && offset.type().isNumeric()) {
      offset = binder.calls().cast(offset, key);
    }
    return new Resolved.Edge(bound.direction(), offset);
  }
}
