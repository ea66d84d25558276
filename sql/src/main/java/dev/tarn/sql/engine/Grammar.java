package dev.tarn.sql.engine;

import dev.tarn.sql.access.AccessStatements;
import dev.tarn.sql.archive.ArchiveStatements;
import dev.tarn.sql.audit.TableReadersFunction;
import dev.tarn.sql.change.ChangeStatements;
import dev.tarn.sql.definition.DefinitionStatements;
import dev.tarn.sql.governance.GovernanceStatements;
import dev.tarn.sql.history.HistoryStatements;
import dev.tarn.sql.index.IndexStatements;
import dev.tarn.sql.keys.KeyStatements;
import dev.tarn.sql.layout.LayoutStatements;
import dev.tarn.sql.lifecycle.LifecycleStatements;
import dev.tarn.sql.load.LoadStatements;
import dev.tarn.sql.maintenance.MaintenanceStatements;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.session.SessionStatements;
import dev.tarn.sql.syntax.Relation;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All the statements and table functions of the language. */
public final class Grammar {
  /** Each reads a statement or gives null. The first to know a statement has it. */
  private static final List<Function<Tokens, @Nullable Statement>> PARSERS =
      List.of(
          ChangeStatements::parse,
          GovernanceStatements::parse,
          AccessStatements::parse,
          ArchiveStatements::parse,
          SessionStatements::parse,
          MaintenanceStatements::parse,
          LifecycleStatements::parse,
          HistoryStatements::parse,
          LayoutStatements::parse,
          KeyStatements::parse,
          IndexStatements::parse,
          LoadStatements::parse,
          DefinitionStatements::parse,
          QueryStatement::parse);

  private Grammar() {}

  /** A cursor over the text that also takes DESCRIBE and SHOW as subqueries. */
  public static Tokens tokens(String sql) {
    return new Tokens(sql, Grammar::listing);
  }

  public static Statement statement(Tokens tokens) {
    int start = tokens.mark();
    for (Function<Tokens, @Nullable Statement> parser : PARSERS) {
      Statement statement = parser.apply(tokens);
      if (statement != null) {
        return statement;
      }
      tokens.reset(start);
    }
    if (Stream.of("CREATE", "ALTER", "DROP", "SHOW").anyMatch(tokens::accept)) {
      throw tokens.expected("a kind of object, such as TABLE");
    }
    throw tokens.expected("a statement");
  }

  public static Optional<TableFunction> tableFunction(String name) {
    return Stream.of(
            RangeFunction.FUNCTIONS,
            HistoryStatements.FUNCTIONS,
            LoadStatements.FUNCTIONS,
            TableReadersFunction.FUNCTIONS)
        .map(functions -> functions.get(name))
        .filter(Objects::nonNull)
        .findFirst();
  }

  private static @Nullable Relation listing(Tokens tokens) {
    if (!tokens.at("DESCRIBE") && !tokens.at("DESC") && !tokens.at("SHOW")) {
      return null;
    }
    if (statement(tokens) instanceof Listing listing) {
      return listing;
    }
    throw tokens.expected("a statement that only reports");
  }
}
