package dev.tarn.sql.lifecycle;

import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.lifecycle.OwnRules;
import dev.tarn.policies.lifecycle.Age;
import dev.tarn.policies.lifecycle.Effect;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.governance.GovernanceStatement;
import dev.tarn.sql.parser.Tokens;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's own DELETE ROWS and ARCHIVE ROWS, and their removal. */
public final class LifecycleStatements {
  private LifecycleStatements() {}

  /** Reads a statement, or gives null if it is not one of this package's. */
  public static @Nullable Statement parse(Tokens tokens) {
    if (!tokens.accept("ALTER", "TABLE") || !tokens.peek().isName()) {
      return null;
    }
    RelationName table = RelationName.read(tokens);
    if (atClause(tokens)) {
      OwnRules.Clause clause = clause(tokens);
      return new GovernanceStatement(
          context ->
              OwnRules.set(context.operation(), table.table(context, Privilege.MODIFY), clause));
    }
    for (Map.Entry<String, Effect> rule :
        Map.of("DELETION", Effect.DELETE, "ARCHIVAL", Effect.ARCHIVE).entrySet()) {
      if (tokens.accept("DROP", "ROW", rule.getKey())) {
        return new GovernanceStatement(
            context ->
                OwnRules.drop(
                    context.operation(), table.table(context, Privilege.MODIFY), rule.getValue()));
      }
    }
    return null;
  }

  public static boolean atClause(Tokens tokens) {
    return tokens.at("DELETE", "ROWS") || tokens.at("ARCHIVE", "ROWS");
  }

  /** {@code {DELETE | ARCHIVE} ROWS n {DAYS | MONTHS | YEARS} AFTER column}. */
  public static OwnRules.Clause clause(Tokens tokens) {
    Effect effect = Effect.valueOf(tokens.next().keyword());
    tokens.expect("ROWS");
    long amount = tokens.integer();
    Age.Unit unit =
        Stream.of(Age.Unit.values())
            .filter(each -> tokens.acceptAny(each.name(), each.name().replaceFirst("S$", "")))
            .findFirst()
            .orElseThrow(() -> tokens.expected("DAYS, MONTHS or YEARS"));
    tokens.expect("AFTER");
    return new OwnRules.Clause(effect, Age.of(amount, unit), tokens.dottedName());
  }
}
