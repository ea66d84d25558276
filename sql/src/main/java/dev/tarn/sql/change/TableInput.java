package dev.tarn.sql.change;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.Projection;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.write.SchemaEvolution;
import dev.tarn.operations.write.WriteError;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.functions.Expr;
import dev.tarn.storage.table.Transaction;

/** Converts a query's rows to a table's columns, as {@link RowWriter#append} takes them. */
public final class TableInput {
  private final StatementContext context;
  private final TableHandle table;
  private final Transaction transaction;
  private final boolean evolves;

  /** {@code evolve} is whether the statement asks for schema evolution; the session may ask too. */
  public TableInput(
      StatementContext context, TableHandle table, Transaction transaction, boolean evolve) {
    this.context = context;
    this.table = table;
    this.transaction = transaction;
    evolves = evolve || SchemaEvolution.isOnInSession(context.operation());
  }

  /** Matches columns and struct fields by name; with evolution, the table gains those it lacks. */
  public Query byName(Query rows) {
    return convert(rows, true);
  }

  /** Matches the first columns to these, and struct fields, by position. Later ones are new. */
  Query byPosition(Query rows, StructType columns) {
    for (int i = columns.size(); i < rows.columns().size(); i++) {
      if (!evolves
          || transaction.metadata().schema().indexOf(rows.columns().field(i).name()) >= 0) {
        throw WriteError.DELTA_METADATA_MISMATCH.with(
            "The data has %d columns, but %s takes %d: %s. INSERT WITH SCHEMA EVOLUTION adds columns that have new names."
                .formatted(
                    rows.columns().size(),
                    table.displayName(),
                    columns.size(),
                    String.join(", ", columns.names())));
      }
    }
    return convert(new Query(rows.sql(), Conversion.renamed(rows.columns(), columns)), evolves);
  }

  boolean evolves() {
    return evolves;
  }

  /** With evolution, adds what these columns have and the table lacks. */
  void admit(StructType columns) {
    if (evolves) {
      SchemaEvolution.evolve(context.operation(), table, transaction, columns);
    }
  }

  private Query convert(Query rows, boolean fillsMissing) {
    StructType given = rows.columns();
    for (int i = 0; i < given.size(); i++) {
      if (given.indexOf(given.field(i).name()) != i) {
        throw GeneralError.COLUMN_ALREADY_EXISTS.with(
            "The column " + Names.quote(given.field(i).name()) + " is given twice.");
      }
    }
    admit(given);
    StructType schema = transaction.metadata().schema();
    Conversion conversion =
        new Conversion(context.callContext(), fillsMissing, WriteError.DELTA_METADATA_MISMATCH);
    Projection converted = new Projection();
    for (int i = 0; i < given.size(); i++) {
      String name = given.field(i).name();
      if (schema.indexOf(name) < 0) {
        throw WriteError.DELTA_METADATA_MISMATCH.with(
            "%s has no column %s, and schema evolution is not on.%s"
                .formatted(
                    table.displayName(),
                    Names.quote(name),
                    Names.suggestion(name, schema.names())));
      }
      Field column = schema.field(schema.indexOf(name));
      Expr value = new Expr(given.field(i).type(), "source." + ExecutorSql.column(i));
      converted.add(
          column, conversion.convert(value, column.type(), null, ColumnPath.of(column.name())));
    }
    return converted.from(rows);
  }
}
