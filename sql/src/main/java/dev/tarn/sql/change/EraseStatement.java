package dev.tarn.sql.change;

import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.lifecycle.EraseRows;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.parser.TypeParser;
import dev.tarn.sql.syntax.Relation;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** {@code ERASE FROM table WHERE condition}. */
record EraseStatement(Target target, Condition where) implements Statement {
  private static final StructType COLUMNS =
      TypeParser.parseColumns(
          "notice STRING, num_affected_rows BIGINT, num_deleted_files BIGINT, deleted_bytes BIGINT,"
              + " oldest_version BIGINT, status STRING, clones_holding_rows STRING");

  static EraseStatement parse(Tokens tokens, UnaryOperator<Relation> with) {
    tokens.expect("FROM");
    Target target = Target.aliased(tokens, with);
    tokens.expect("WHERE");
    return new EraseStatement(target, Condition.parse(tokens));
  }

  @Override
  public Optional<StructType> columns(StatementContext context) {
    return Optional.of(COLUMNS);
  }

  @Override
  public Optional<String> explain(StatementContext context) {
    TableHandle table = target.open(context);
    EraseRows.check(context.operation(), table);
    return ChangePlanText.of(
            context,
            target,
            "Erase from",
            text -> {
              text.filter(target.qualifier(context), where, true);
              text.add(
                  "Then purge, vacuum with no retention, and replace the older log by a checkpoint");
            })
        .map(plan -> EraseRows.notice(context.operation(), table) + "\n" + plan);
  }

  @Override
  public Result execute(StatementContext context) {
    TableHandle table = target.open(context);
    Qualifier qualifier = target.qualifier(context);
    EraseRows.Report done =
        EraseRows.run(
            context.operation(),
            table,
            change ->
                DeleteStatement.deleteWhere(
                    new Attempt(context, target, table, change.transaction()),
                    change,
                    qualifier,
                    qualifier.applyTo(where.expression())));
    List<@Nullable Object> row =
        Arrays.asList(
            EraseRows.notice(context.operation(), table),
            done.rows(),
            (long) done.files(),
            done.bytes(),
            done.oldestVersion(),
            done.status(),
            done.clones().isEmpty() ? null : String.join(", ", done.clones()));
    return Result.changed(done.rows(), Rows.of(COLUMNS, List.of(row)));
  }
}
