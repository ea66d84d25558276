package dev.tarn.sql.definition;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.IfExists;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.keys.AutoClustering;
import dev.tarn.operations.lifecycle.OwnRules;
import dev.tarn.operations.tables.CreateTable;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.tables.TableLookup;
import dev.tarn.operations.tables.TableSpec;
import dev.tarn.operations.tables.TableTarget;
import dev.tarn.operations.write.RowWriter;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.syntax.Relation;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** CREATE TABLE in all its forms. With AS SELECT, its update count is the rows written. */
record CreateTableStatement(
    RelationName name,
    @Nullable String location,
    IfExists ifExists,
    Source source,
    TableClauses clauses,
    List<OwnRules.Clause> rules)
    implements Statement {
  /** Where the columns come from: a list, another table, or a query. */
  record Source(StructType columns, @Nullable RelationName like, @Nullable Relation query) {}

  @Override
  public Result execute(StatementContext context) {
    AtomicLong written = new AtomicLong();
    TableTarget target = target(context);
    if (!rules.isEmpty()) {
      OwnRules.requireManaged(context.operation(), target);
    }
    Optional<TableHandle> made =
        CreateTable.run(
            context.operation(),
            target,
            ifExists,
            () -> {
              if (clauses.clusterByAuto()) {
                AutoClustering.requirePossible(context.operation(), target);
              }
              TableSpec spec = clauses.applyTo(spec(context, written), context);
              rules.forEach(rule -> OwnRules.check(rule, spec.metadata()));
              return spec;
            });
    made.ifPresent(table -> OwnRules.define(context.operation(), table, rules));
    made.filter(table -> clauses.namesLayout())
        .ifPresent(table -> AutoClustering.endDefault(context.operation(), table));
    return new Result(null, written.get());
  }

  private TableTarget target(StatementContext context) {
    Optional<String> path = TableLookup.pathIn(name.parts());
    if (path.isPresent() && !clauses.guards().isEmpty()) {
      throw GeneralError.UNSUPPORTED_FEATURE.with(
          "A row filter or a mask needs a table with a name in the catalog.");
    }
    if (path.isPresent() && location != null) {
      throw DefinitionError.DUPLICATE_CLAUSES.with(
          "A table that is named by its path takes no LOCATION.");
    }
    return path.isPresent()
        ? new TableTarget(null, path.get())
        : new TableTarget(name.inCatalog(context), location);
  }

  private TableSpec spec(StatementContext context, AtomicLong written) {
    RelationName like = source.like();
    if (like != null) {
      return like.view(context).isPresent()
          ? TableSpec.of(like.columns(context))
          : TableSpec.like(like.table(context, Privilege.SELECT).table().latest());
    }
    if (source.query() == null) {
      return TableSpec.of(source.columns());
    }
    Query query = context.planner().plan(source.query());
    return TableSpec.forRows(query.columns())
        .withContent(
            (transaction, description) -> {
              RowWriter.Written rows =
                  new RowWriter(context.operation(), transaction).append(query);
              written.set(rows.rows());
              return rows.describe(description);
            });
  }
}
