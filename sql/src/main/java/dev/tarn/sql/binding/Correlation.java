package dev.tarn.sql.binding;

import dev.tarn.model.types.DataType;
import dev.tarn.sql.algebra.SubqueryOperator;
import dev.tarn.sql.algebra.VariableOperator;
import dev.tarn.sql.syntax.Expression;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/** The edge of a subquery. It collects the outer values that the subquery uses. */
final class Correlation {
  private final Scope outer;
  private final Calls calls;
  private final Map<Resolved, VariableOperator> captured = new LinkedHashMap<>();

  Correlation(Scope outer, Calls calls) {
    this.outer = outer;
    this.calls = calls;
  }

  Optional<Scope.Found> find(Expression.Name name) {
    return outer.find(name).map(found -> new Scope.Found(capture(found.value()), found.fields()));
  }

  private Resolved capture(Resolved value) {
    if (!value.hasInput() && !value.hasAggregate() && !value.hasWindow()) {
      return value;
    }
    VariableOperator variable =
        captured.computeIfAbsent(
            value, key -> new VariableOperator(calls.newId(), key.type(), false));
    return new Resolved.Applied(variable, List.of(), value.type());
  }

  /** The subquery as a call on {@code leading} and on the values collected. */
  Resolved subquery(SubqueryOperator.Use use, RelNode plan, DataType type, List<Resolved> leading) {
    SubqueryOperator operator =
        new SubqueryOperator(calls.newId(), type, use, plan, List.copyOf(captured.values()));
    return new Resolved.Applied(
        operator, Stream.concat(leading.stream(), captured.keySet().stream()).toList(), type);
  }
}
