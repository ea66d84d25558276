package dev.tarn.sql.access;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.parser.Tokens;
import org.jspecify.annotations.Nullable;

/** The statements about users, groups, tokens, grants and owners. */
public final class AccessStatements {
  private AccessStatements() {}

  /** Reads a statement, or gives null if it is not one of this package's. */
  public static @Nullable Statement parse(Tokens tokens) {
    String verb = tokens.next().keyword();
    if (tokens.at("TOKEN") || tokens.at("TOKENS")) {
      return TokenStatements.parse(verb, tokens);
    }
    return switch (verb) {
      case "GRANT", "REVOKE" -> GrantStatements.change(tokens, verb.equals("GRANT"));
      case "DENY" ->
          throw GeneralError.UNSUPPORTED_FEATURE.with(
              "There is no DENY: what is not granted is refused. Use REVOKE.");
      case "CREATE" -> PrincipalStatements.create(tokens);
      case "DROP" -> PrincipalStatements.drop(tokens);
      case "ALTER" ->
          tokens.accept("GROUP")
              ? PrincipalStatements.alterGroup(tokens)
              : GrantStatements.setOwner(tokens);
      case "SHOW" ->
          tokens.acceptAny("GRANTS", "GRANT")
              ? GrantStatements.show(tokens)
              : PrincipalStatements.show(tokens);
      default -> null;
    };
  }

  /** A user's or group's name, which may also be written as a string. */
  static String principal(Tokens tokens) {
    return tokens.atString() ? tokens.string() : tokens.name();
  }
}
