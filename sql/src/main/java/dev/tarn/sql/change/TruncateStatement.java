package dev.tarn.sql.change;

import dev.tarn.operations.write.TruncateTable;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.Tokens;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** TRUNCATE TABLE. */
record TruncateStatement(Target target) implements Statement {
  static TruncateStatement parse(Tokens tokens) {
    Target target = Target.named(tokens, UnaryOperator.identity());
    if (tokens.at("PARTITION")) {
      throw ChangeError.DELTA_TRUNCATE_TABLE_PARTITION_NOT_SUPPORTED.with(
          "A Delta table cannot be truncated by partition. Use DELETE with a condition on the partition columns.");
    }
    return new TruncateStatement(target);
  }

  @Override
  public Optional<String> explain(StatementContext context) {
    return ChangePlanText.of(
        context, target, "Truncate", text -> text.add("Removes every file, and reads none"));
  }

  @Override
  public Result execute(StatementContext context) {
    TruncateTable.run(context.operation(), target.open(context));
    return Result.done();
  }
}
