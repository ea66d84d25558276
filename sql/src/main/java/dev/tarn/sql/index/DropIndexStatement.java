package dev.tarn.sql.index;

import dev.tarn.model.names.Names;
import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.index.DropIndex;
import dev.tarn.operations.index.IndexError;
import dev.tarn.operations.index.IndexedTables;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * DROP INDEX.
 *
 * @param table null for the one table of the current schema that has the index
 */
record DropIndexStatement(String name, @Nullable RelationName table, boolean ifExists)
    implements Statement {

  @Override
  public Result execute(StatementContext context) {
    Optional<TableHandle> owner =
        table == null ? search(context) : Optional.of(table.table(context, Privilege.MANAGE));
    owner.ifPresent(handle -> DropIndex.run(context.operation(), handle, name, ifExists));
    return Result.done();
  }

  private Optional<TableHandle> search(StatementContext context) {
    SchemaName schema = context.session().schema();
    List<TableHandle> owners =
        IndexedTables.in(context.operation(), schema, indexes -> indexes.contains(name));
    if (owners.size() > 1) {
      throw IndexError.AMBIGUOUS_INDEX_NAME.with(
          "%s and %s both have an index %s. Name the table with ON."
              .formatted(
                  owners.get(0).displayName(), owners.get(1).displayName(), Names.quote(name)));
    }
    if (owners.isEmpty() && !ifExists) {
      throw IndexError.INDEX_NOT_FOUND.with(
          "No table in %s has an index %s. For a table elsewhere, name it with ON."
              .formatted(schema, Names.quote(name)));
    }
    return owners.stream().findFirst();
  }
}
