package dev.tarn.sql.audit;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.TypedValue;
import dev.tarn.operations.audit.TableReaders;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.policies.lifecycle.Source;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.engine.TableFunction;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.syntax.Expression;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** {@code table_readers('table', day)}. */
public final class TableReadersFunction implements TableFunction {
  public static final Map<String, TableFunction> FUNCTIONS =
      Map.of("table_readers", new TableReadersFunction());

  private TableReadersFunction() {}

  @Override
  public Source open(Arguments arguments, StatementContext context) {
    List<TypedValue> values = arguments.positional();
    if (values.size() != 2
        || !arguments.named().isEmpty()
        || !(values.get(0).value() instanceof String name)
        || !(values.get(1).value() instanceof String
            || values.get(1).value() instanceof LocalDate)) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "table_readers takes a table's name as a string, and a date.");
    }
    Tokens tokens = new Tokens(name);
    ObjectName table = RelationName.read(tokens).inCatalog(context);
    tokens.expectEnd();
    Expression date =
        new Expression.Cast(
            Expression.literal(values.get(1)), Primitive.DATE, Expression.CastMode.CAST);
    LocalDate day = (LocalDate) Objects.requireNonNull(context.planner().evaluate(date).value());
    return new Source(
        ExecutorSql.values(TableReaders.COLUMNS, TableReaders.run(context.operation(), table, day)),
        0);
  }
}
