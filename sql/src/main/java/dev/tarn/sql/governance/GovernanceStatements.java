package dev.tarn.sql.governance;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.Names;
import dev.tarn.operations.access.SecurableType;
import dev.tarn.operations.tags.GovernTag;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.describe.NamePattern;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.parser.Token;
import dev.tarn.sql.parser.Tokens;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The statements about tags, governed tags, policies, row filters and column masks. */
public final class GovernanceStatements {
  private GovernanceStatements() {}

  /** Reads a statement, or gives null if it is not one of this package's. */
  public static @Nullable Statement parse(Tokens tokens) {
    String verb = tokens.next().keyword();
    return switch (verb) {
      case "SET", "UNSET" ->
          tokens.accept("TAG", "ON") ? TagStatements.single(tokens, verb.equals("SET")) : null;
      case "CREATE" -> create(tokens);
      case "ALTER" ->
          tokens.accept("GOVERNED", "TAG") ? GovernedTagStatements.alter(tokens) : alter(tokens);
      case "DROP" -> drop(tokens);
      case "DESCRIBE", "DESC" -> describe(tokens);
      case "SHOW" -> show(tokens);
      default -> null;
    };
  }

  private static @Nullable Statement create(Tokens tokens) {
    if (tokens.accept("GOVERNED", "TAG")) {
      return GovernedTagStatements.create(tokens);
    }
    boolean replace = tokens.accept("OR", "REPLACE");
    return tokens.accept("POLICY") ? CreatePolicy.parse(tokens, replace) : null;
  }

  private static @Nullable Statement alter(Tokens tokens) {
    SecurableType type = GovernedName.type(tokens);
    if (type == null || !tokens.peek().isName()) {
      return null;
    }
    GovernedName name = new GovernedName(type, tokens.dottedName());
    String column = null;
    if (type == SecurableType.TABLE && tokens.acceptAny("ALTER", "CHANGE")) {
      tokens.accept("COLUMN");
      List<String> path = tokens.dottedName();
      if (path.size() > 1
          && Stream.of("SET", "UNSET", "DROP").anyMatch(tokens::at)
          && (tokens.peek(1).is("TAGS") || tokens.peek(1).is("MASK"))) {
        throw GeneralError.UNSUPPORTED_FEATURE.with(
            "Tags and masks go on whole columns, and %s is a field of one."
                .formatted(Names.quote(path)));
      }
      column = path.get(0);
    }
    if (tokens.at("SET", "TAGS") || tokens.at("UNSET", "TAGS")) {
      return TagStatements.several(tokens, name, column);
    }
    return type == SecurableType.TABLE
        ? GuardClause.alter(tokens, new RelationName(name.parts()), column)
        : null;
  }

  private static @Nullable Statement drop(Tokens tokens) {
    if (tokens.accept("GOVERNED", "TAG")) {
      String key = TagStatements.text(tokens);
      return new GovernanceStatement(context -> GovernTag.drop(context.operation(), key));
    }
    if (!tokens.accept("POLICY")) {
      return null;
    }
    String name = tokens.name();
    GovernedName on = GovernedName.scope(tokens);
    return new GovernanceStatement(context -> on.policies(context).drop(name));
  }

  /** A table may be called governed or policy, and DESCRIBE may name one of its columns. */
  private static @Nullable Statement describe(Tokens tokens) {
    if ((tokens.peek(2).isName() || tokens.peek(2).kind() == Token.Kind.STRING)
        && tokens.accept("GOVERNED", "TAG")) {
      return GovernedTagStatements.describe(TagStatements.text(tokens));
    }
    return tokens.peek(2).is("ON") && tokens.accept("POLICY")
        ? PolicyListings.describe(tokens.name(), GovernedName.scope(tokens))
        : null;
  }

  private static @Nullable Statement show(Tokens tokens) {
    if (tokens.accept("GOVERNED", "TAGS")) {
      return GovernedTagStatements.show(NamePattern.read(tokens));
    }
    boolean effective = tokens.accept("EFFECTIVE");
    return tokens.accept("POLICIES")
        ? PolicyListings.show(GovernedName.scope(tokens), effective)
        : null;
  }
}
