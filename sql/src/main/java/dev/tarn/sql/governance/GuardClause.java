package dev.tarn.sql.governance;

import dev.tarn.model.metastore.FunctionDefinition;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.StructType;
import dev.tarn.model.types.TypedValue;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.Browse;
import dev.tarn.operations.guards.GuardFunctions;
import dev.tarn.operations.guards.SetGuard;
import dev.tarn.operations.tables.Registration;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.policies.governance.Audience;
import dev.tarn.policies.governance.GuardCall;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.ExpressionParser;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.planner.Planner;
import dev.tarn.sql.syntax.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The row filter or a column mask of a table itself, as written.
 *
 * @param column the masked one; null for a row filter
 */
public record GuardClause(
    List<String> function, @Nullable String column, List<GuardCall.Argument> using) {
  /** What follows ROW FILTER. */
  public static GuardClause filter(Tokens tokens) {
    List<String> function = tokens.dottedName();
    tokens.expect("ON");
    return new GuardClause(function, null, GuardArguments.list(tokens));
  }

  /** What follows MASK. */
  public static GuardClause mask(Tokens tokens, String column) {
    List<String> function = tokens.dottedName();
    return new GuardClause(
        function,
        column,
        tokens.accept("USING", "COLUMNS") ? GuardArguments.list(tokens) : List.of());
  }

  /** What follows the name of the table, or of its column; null if it is about something else. */
  static @Nullable Statement alter(Tokens tokens, RelationName name, @Nullable String column) {
    if (column == null ? tokens.accept("DROP", "ROW", "FILTER") : tokens.accept("DROP", "MASK")) {
      return new GovernanceStatement(
          context ->
              SetGuard.drop(context.operation(), name.table(context, Privilege.MANAGE), column));
    }
    if (!(column == null ? tokens.accept("SET", "ROW", "FILTER") : tokens.accept("SET", "MASK"))) {
      return null;
    }
    GuardClause clause = column == null ? filter(tokens) : mask(tokens, column);
    return new GovernanceStatement(
        context -> {
          TableHandle table = name.table(context, Privilege.MANAGE);
          return SetGuard.set(
              context.operation(), table, clause.resolve(context, table.table().latest().schema()));
        });
  }

  /** For a table that is being made with these columns. */
  public Registration registration(StatementContext context, StructType schema) {
    return SetGuard.registration(context.operation(), resolve(context, schema));
  }

  private GuardCall resolve(StatementContext context, StructType schema) {
    ObjectName name = context.objectName(function);
    GuardCall call =
        GuardFunctions.call(context.operation(), name, Audience.EVERYONE, column, using);
    checkTypes(
        context,
        (FunctionDefinition) Browse.function(context.operation(), name).definition(),
        schema);
    return call;
  }

  /** Refuses now what would refuse every query. */
  private void checkTypes(
      StatementContext context, FunctionDefinition definition, StructType schema) {
    List<Expression> arguments =
        new ArrayList<>(Stream.ofNullable(column).map(Expression::name).toList());
    for (GuardCall.Argument argument : using) {
      String alias = argument.alias();
      arguments.add(
          alias != null
              ? Expression.name(alias)
              : ExpressionParser.parse(Objects.requireNonNull(argument.constant())));
    }
    Planner planner = context.planner();
    for (int i = 0; i < arguments.size(); i++) {
      planner.typeOf(cast(arguments.get(i), definition.parameters().field(i).type()), schema);
    }
    if (column != null) {
      Expression result = cast(Expression.literal(TypedValue.NULL), definition.returns());
      planner.typeOf(cast(result, planner.typeOf(Expression.name(column), schema)), schema);
    }
  }

  private static Expression cast(Expression value, DataType type) {
    return new Expression.Cast(value, type, Expression.CastMode.CAST);
  }
}
