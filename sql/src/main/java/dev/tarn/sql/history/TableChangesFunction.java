package dev.tarn.sql.history;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.model.types.TypedValue;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.history.ChangeRange;
import dev.tarn.operations.history.TableChanges;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.policies.lifecycle.Source;
import dev.tarn.sql.binding.Guarding;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.engine.TableFunction;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.storage.schema.ChangeColumns;
import java.util.List;
import java.util.Objects;

/** {@code table_changes('table', from [, to])}, where each end is a version or a time. */
final class TableChangesFunction implements TableFunction {
  @Override
  public Source open(Arguments arguments, StatementContext context) {
    List<TypedValue> values = arguments.positional();
    if (values.size() < 2
        || values.size() > 3
        || !arguments.named().isEmpty()
        || !(values.get(0).value() instanceof String name)) {
      throw usage();
    }
    Tokens tokens = new Tokens(name);
    RelationName tableName = RelationName.read(tokens);
    tokens.expectEnd();
    TableHandle table = tableName.table(context, Privilege.SELECT);
    ChangeRange range =
        ChangeRange.of(
            table.table(),
            point(values.get(1), context),
            values.size() == 2 ? null : point(values.get(2), context));
    Query changes = TableChanges.query(context.operation(), table, range);
    List<Field> columns = changes.columns().fields();
    StructType own = new StructType(columns.subList(0, columns.size() - ChangeColumns.ALL.size()));
    return new Source(changes, 0, Guarding.of(context.operation(), table, own));
  }

  private static Object point(TypedValue argument, StatementContext context) {
    if (argument.type().isIntegral() && argument.value() instanceof Number version) {
      return version.longValue();
    }
    if (argument.value() == null
        || !(argument.type().isDatetime() || argument.type() == Primitive.STRING)) {
      throw usage();
    }
    Expression time =
        new Expression.Cast(
            Expression.literal(argument), Primitive.TIMESTAMP, Expression.CastMode.CAST);
    return Objects.requireNonNull(context.planner().evaluate(time).value());
  }

  private static TarnException usage() {
    return GeneralError.INVALID_PARAMETER_VALUE.with(
        "table_changes takes a table's name as a string, a first version or time, and optionally a last.");
  }
}
