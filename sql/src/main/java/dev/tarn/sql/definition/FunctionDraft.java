package dev.tarn.sql.definition;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.metastore.FunctionDefinition;
import dev.tarn.model.names.Names;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.catalogs.CatalogError;
import dev.tarn.operations.tables.ColumnRules;
import dev.tarn.sql.binding.DefinitionBinder;
import dev.tarn.sql.engine.Grammar;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.functions.Functions;
import dev.tarn.sql.syntax.Expression;
import org.jspecify.annotations.Nullable;

/**
 * A function as written, before its body is checked.
 *
 * @param returns null to take the type, or the columns, from the body
 */
record FunctionDraft(
    StructType parameters, @Nullable DataType returns, boolean returnsTable, String body) {
  FunctionDefinition check(StatementContext context, ObjectName name, boolean temporary) {
    if (temporary
        && (Functions.names().contains(name.name())
            || Grammar.tableFunction(name.name()).isPresent())) {
      throw CatalogError.ROUTINE_ALREADY_EXISTS.with(
          Names.quote(name.name()) + " is a built-in function.");
    }
    checkDefaults(context);
    DefinitionBinder binder = new DefinitionBinder(context, name, temporary);
    DataType found =
        returnsTable
            ? binder.tableFunction(parameters, body)
            : binder.scalarFunction(parameters, body);
    if (returns != null) {
      requireAssignable(context, found, returns);
    } else if (returnsTable) {
      ColumnRules.checkNames((StructType) found);
    }
    return new FunctionDefinition(
        parameters,
        returns != null ? returns : found,
        returnsTable,
        body,
        context.session().schema());
  }

  private void checkDefaults(StatementContext context) {
    boolean optional = false;
    for (Field parameter : parameters.fields()) {
      String fallback = parameter.metadataText(FunctionDefinition.DEFAULT);
      if (fallback != null) {
        optional = true;
        context.operation().compiler().compile(fallback, StructType.of(), parameter.type());
      } else if (optional) {
        throw DefinitionError.INVALID_FUNCTION_DEFINITION.with(
            "The parameter %s needs a default, as one before it has one."
                .formatted(Names.quote(parameter.name())));
      }
    }
  }

  private void requireAssignable(StatementContext context, DataType found, DataType declared) {
    try {
      Expression value = Expression.name("value");
      context
          .planner()
          .typeOf(
              new Expression.Cast(value, declared, Expression.CastMode.ASSIGN),
              StructType.of(new Field("value", found)));
    } catch (TarnException mismatch) {
      throw DefinitionError.INVALID_FUNCTION_DEFINITION.with(
          "The function is declared to return %s, but its body gives %s."
              .formatted(declared, found),
          mismatch);
    }
  }
}
