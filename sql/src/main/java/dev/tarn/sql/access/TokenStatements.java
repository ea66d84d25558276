package dev.tarn.sql.access;

import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.AccessError;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.principals.AccessToken;
import dev.tarn.operations.principals.CreateToken;
import dev.tarn.operations.principals.ListTokens;
import dev.tarn.operations.principals.RevokeToken;
import dev.tarn.sql.definition.Commands;
import dev.tarn.sql.describe.Report;
import dev.tarn.sql.engine.Listing;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.Token;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.parser.TypeParser;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** CREATE, SHOW and REVOKE of tokens. */
final class TokenStatements {
  private static final Map<String, ChronoUnit> UNITS =
      Map.of(
          "DAY", ChronoUnit.DAYS,
          "HOUR", ChronoUnit.HOURS,
          "MINUTE", ChronoUnit.MINUTES,
          "SECOND", ChronoUnit.SECONDS);

  private TokenStatements() {}

  /** The cursor stands at TOKEN or TOKENS. */
  static @Nullable Statement parse(String verb, Tokens tokens) {
    return switch (verb + " " + tokens.next().keyword()) {
      case "CREATE TOKEN" ->
          new Create(
              holder(tokens), life(tokens), tokens.accept("COMMENT") ? tokens.string() : null);
      case "SHOW TOKENS" -> show(holder(tokens));
      case "REVOKE TOKEN", "DROP TOKEN" -> {
        boolean ifExists = tokens.accept("IF", "EXISTS");
        String id = tokens.atString() ? tokens.string() : tokens.name();
        yield Commands.tolerating(
            ifExists ? Set.of(AccessError.TOKEN_DOES_NOT_EXIST) : Set.of(),
            context -> RevokeToken.one(context.operation(), id));
      }
      case "REVOKE TOKENS", "DROP TOKENS" -> {
        tokens.expect("FOR");
        String user = user(tokens);
        yield Commands.of(context -> RevokeToken.allOf(context.operation(), user));
      }
      default -> null;
    };
  }

  private record Create(@Nullable String user, @Nullable Duration life, @Nullable String comment)
      implements Statement {
    private static final StructType COLUMNS =
        TypeParser.parseColumns("token STRING, token_id STRING, expires_at TIMESTAMP");

    @Override
    public Result execute(StatementContext context) {
      OperationContext operation = context.operation();
      CreateToken.Issued issued =
          CreateToken.run(operation, user == null ? operation.user() : user, life, comment);
      return Result.of(
          new Report(COLUMNS)
              .add(issued.secret(), issued.token().id(), expiry(issued.token()))
              .rows());
    }

    @Override
    public Optional<StructType> columns(StatementContext context) {
      return Optional.of(COLUMNS);
    }
  }

  private static Listing show(@Nullable String user) {
    return context -> {
      Report report =
          Report.of(
              "token_id STRING, user_name STRING, comment STRING, created_by STRING,"
                  + " created_at TIMESTAMP, expires_at TIMESTAMP, expired BOOLEAN");
      for (AccessToken token : ListTokens.run(context.operation(), user)) {
        report.add(
            token.id(),
            token.user(),
            token.comment(),
            token.createdBy(),
            Instant.ofEpochMilli(token.createdAt()),
            expiry(token),
            token.hasExpired(context.operation().lakehouse().clock()));
      }
      return report.rows();
    };
  }

  private static @Nullable Instant expiry(AccessToken token) {
    Long millis = token.expiresAt();
    return millis == null ? null : Instant.ofEpochMilli(millis);
  }

  private static @Nullable String holder(Tokens tokens) {
    return tokens.accept("FOR") ? user(tokens) : null;
  }

  private static String user(Tokens tokens) {
    Token after = tokens.peek(1);
    if (after.isName() && !after.is("EXPIRES") && !after.is("COMMENT")) {
      tokens.accept("USER");
    }
    return AccessStatements.principal(tokens);
  }

  private static @Nullable Duration life(Tokens tokens) {
    if (!tokens.accept("EXPIRES")) {
      return null;
    }
    tokens.expect("IN");
    long count = tokens.integer();
    ChronoUnit unit = UNITS.get(tokens.peek().keyword().replaceFirst("S$", ""));
    if (unit == null) {
      throw tokens.expected("DAYS, HOURS, MINUTES or SECONDS");
    }
    tokens.next();
    // Bounded only so that it cannot overflow: the operation has the limit.
    return Duration.of(Math.max(-1, Math.min(count, 1L << 40)), unit);
  }
}
