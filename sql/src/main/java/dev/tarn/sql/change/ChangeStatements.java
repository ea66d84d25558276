package dev.tarn.sql.change;

import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.parser.QueryParser;
import dev.tarn.sql.parser.Token;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.syntax.Relation;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** INSERT, DELETE, ERASE, UPDATE, MERGE and TRUNCATE. */
public final class ChangeStatements {
  private ChangeStatements() {}

  /** Reads a statement, or gives null if it is not one of this package's. */
  public static @Nullable Statement parse(Tokens tokens) {
    if (tokens.accept("TRUNCATE", "TABLE")) {
      return TruncateStatement.parse(tokens);
    }
    if (tokens.at("WITH") && !changeFollows(tokens)) {
      return null;
    }
    UnaryOperator<Relation> with = QueryParser.with(tokens);
    if (tokens.accept("INSERT")) {
      return InsertParser.parse(tokens, with);
    }
    if (tokens.accept("DELETE")) {
      return DeleteStatement.parse(tokens, with);
    }
    if (tokens.accept("ERASE")) {
      return EraseStatement.parse(tokens, with);
    }
    if (tokens.accept("UPDATE")) {
      return UpdateStatement.parse(tokens, with);
    }
    return tokens.accept("MERGE") ? MergeParser.parse(tokens, with) : null;
  }

  /** Looks past a WITH clause without parsing it, as most belong to a query. */
  private static boolean changeFollows(Tokens tokens) {
    int depth = 0;
    for (int ahead = 0; tokens.peek(ahead).kind() != Token.Kind.END; ahead++) {
      Token token = tokens.peek(ahead);
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      Token next = tokens.peek(ahead + 1);
      if (depth == 0 && token.is(")") && !next.is(",") && !next.is("AS") && !next.is("(")) {
        return Stream.of("INSERT", "DELETE", "ERASE", "UPDATE", "MERGE").anyMatch(next::is);
      }
    }
    return false;
  }
}
