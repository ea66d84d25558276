package dev.tarn.sql.change;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.Projection;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.write.AppendRows;
import dev.tarn.operations.write.ChangeRows;
import dev.tarn.operations.write.OverwriteRows;
import dev.tarn.operations.write.RowSource;
import dev.tarn.operations.write.WriteError;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Relation;
import dev.tarn.storage.schema.PartitionValues;
import dev.tarn.storage.table.CommitDescription;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** INSERT INTO, INSERT OVERWRITE and INSERT INTO … REPLACE WHERE. */
record InsertStatement(
    Target target,
    InsertColumns columns,
    boolean overwrite,
    @Nullable Condition replaceWhere,
    Relation source)
    implements Statement {
  private static final String OVERWRITE_MODE = "spark.sql.sources.partitionOverwriteMode";

  @Override
  public Optional<StructType> columns(StatementContext context) {
    return Optional.of(Counts.INSERTED.columns());
  }

  @Override
  public Optional<String> explain(StatementContext context) {
    return ChangePlanText.of(
        context,
        target,
        overwrite ? "Insert overwrite" : "Insert into",
        text -> {
          if (replaceWhere != null) {
            text.filter(target.qualifier(context), replaceWhere, true);
          }
          text.source(source);
        });
  }

  @Override
  public Result execute(StatementContext context) {
    TableHandle table = target.open(context);
    if (replaceWhere != null
        || (overwrite && fixedPartitionColumns() > 0 && !isDynamic(context, table))) {
      long inserted = replace(context, table);
      return Counts.INSERTED.result(inserted, inserted);
    }
    RowSource rows =
        transaction -> columns.plan(new Attempt(context, target, table, transaction), source);
    long inserted;
    if (!overwrite) {
      inserted = AppendRows.run(context.operation(), table, rows);
    } else if (isDynamic(context, table)) {
      inserted = OverwriteRows.partitionsWritten(context.operation(), table, rows);
    } else {
      inserted = OverwriteRows.all(context.operation(), table, rows);
    }
    return Counts.INSERTED.result(inserted, inserted);
  }

  private long fixedPartitionColumns() {
    return columns.partition().stream().filter(entry -> entry.value() != null).count();
  }

  private boolean isDynamic(StatementContext context, TableHandle table) {
    String mode = context.operation().settings().getOrDefault(OVERWRITE_MODE, "static");
    if (!mode.equalsIgnoreCase("static") && !mode.equalsIgnoreCase("dynamic")) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "The setting %s must be static or dynamic, not '%s'.".formatted(OVERWRITE_MODE, mode));
    }
    return mode.equalsIgnoreCase("dynamic")
        && fixedPartitionColumns() < table.table().latest().metadata().partitionColumns().size();
  }

  private long replace(StatementContext context, TableHandle table) {
    Qualifier qualifier = target.qualifier(context);
    return ChangeRows.run(
            context.operation(),
            table,
            change -> {
              Attempt attempt = new Attempt(context, target, table, change.transaction());
              List<Query> parts = columns.plan(attempt, source);
              Condition condition = replaceWhere != null ? replaceWhere : fixedPartitions(attempt);
              Expression replaced = qualifier.applyTo(condition.expression());
              // The new rows stand for all that match, so concurrent changes to those matter.
              change.transaction().read(attempt.predicate(replaced, qualifier));
              DeleteStatement.deleteWhere(attempt, change, qualifier, replaced);
              for (Query part : parts) {
                Query stored = change.insert(part);
                if (replaceWhere != null) {
                  requireAllMatch(attempt, qualifier.name(stored, 0), replaced, condition.text());
                }
              }
              CommitDescription description =
                  CommitDescription.of("WRITE", context.operation().user())
                      .withParameter("mode", "Overwrite");
              return counts -> counts.describeReplace(condition.describe(description));
            })
        .inserted();
  }

  private Condition fixedPartitions(Attempt attempt) {
    List<Expression> tests = new ArrayList<>();
    StringJoiner text = new StringJoiner(" AND ");
    columns
        .fixedValues(attempt)
        .forEach(
            (name, value) -> {
              Expression column = Expression.name(name);
              tests.add(
                  value.value() == null
                      ? Expression.call("isnull", column)
                      : Expression.call("=", column, Expression.literal(value)));
              text.add(Names.quoteIfNeeded(name) + " <=> " + PartitionValues.format(value.value()));
            });
    return new Condition(Conditions.and(tests), text.toString());
  }

  private static void requireAllMatch(
      Attempt attempt, Relation rows, Expression condition, String text) {
    Expression misses = Expression.call("not", Expression.call("<=>", condition, Conditions.TRUE));
    Query outside = attempt.plan(Relation.Select.of(List.of(Conditions.TRUE), rows, misses));
    long count = Projection.count(attempt.context().operation().execution(), outside);
    if (count > 0) {
      throw WriteError.DELTA_REPLACE_WHERE_MISMATCH.with(
          "%d of the new rows do not match REPLACE WHERE %s.".formatted(count, text));
    }
  }
}
