package dev.tarn.sql.session;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import dev.tarn.operations.catalogs.Browse;
import dev.tarn.operations.catalogs.Page;
import dev.tarn.sql.engine.Listing;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.ExpressionParser;
import dev.tarn.sql.parser.Token;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.syntax.Expression;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** USE, SET, RESET and EXPLAIN. */
public final class SessionStatements {
  private SessionStatements() {}

  public static @Nullable Statement parse(Tokens tokens) {
    if (tokens.accept("EXPLAIN")) {
      return Explain.parse(tokens);
    }
    if (tokens.accept("USE")) {
      return use(tokens);
    }
    if (tokens.at("SET", "CATALOG") && !tokens.peek(2).is("=")) {
      tokens.next();
      return use(tokens);
    }
    if (tokens.accept("SET", "TIME", "ZONE")) {
      String zone = tokens.accept("LOCAL") ? Settings.DEFAULT_ZONE : zone(tokens);
      return changing(context -> new Settings(context.session()).set(Settings.TIME_ZONE, zone));
    }
    if (tokens.accept("SET")) {
      return set(tokens);
    }
    if (tokens.accept("RESET")) {
      String key = tokens.atEnd() ? null : key(tokens);
      return changing(context -> new Settings(context.session()).reset(key));
    }
    return null;
  }

  private static String zone(Tokens tokens) {
    if (!tokens.at("INTERVAL")) {
      return tokens.string();
    }
    if (ExpressionParser.value(tokens) instanceof Expression.Literal literal
        && literal.value().value() instanceof Duration offset
        && offset.abs().toMinutes() <= 18 * 60) {
      return ZoneOffset.ofTotalSeconds((int) offset.toSeconds()).getId();
    }
    throw GeneralError.INVALID_PARAMETER_VALUE.with(
        "A time zone's offset must be within 18 hours.");
  }

  private static Statement use(Tokens tokens) {
    boolean kindGiven = tokens.peek(1).isName() || tokens.peek(1).kind() == Token.Kind.STRING;
    if (kindGiven && tokens.accept("CATALOG")) {
      String catalog = tokens.atString() ? tokens.string() : tokens.name();
      return changing(context -> context.session().useCatalog(catalog));
    }
    if (kindGiven && !tokens.acceptAny("SCHEMA", "DATABASE", "NAMESPACE")) {
      throw tokens.expected("CATALOG or SCHEMA");
    }
    List<String> name = tokens.dottedName();
    return changing(
        context -> {
          try {
            context.session().use(context.schemaName(name));
          } catch (TarnException e) {
            // A bare name may be a catalog's.
            if (kindGiven
                || name.size() > 1
                || Browse.catalogs(context.operation(), Page.ALL).stream()
                    .noneMatch(entry -> entry.name().equalsIgnoreCase(name.get(0)))) {
              throw e;
            }
            context.session().useCatalog(name.get(0));
          }
        });
  }

  private static Statement set(Tokens tokens) {
    if (tokens.atEnd() || tokens.accept("-", "v")) {
      return (Listing) context -> new Settings(context.session()).show(null);
    }
    String key = key(tokens);
    if (!tokens.accept("=")) {
      return (Listing) context -> new Settings(context.session()).show(key);
    }
    int start = tokens.mark();
    Token first = tokens.peek();
    while (!tokens.atEnd() && !tokens.at(";")) {
      tokens.next();
    }
    String value = tokens.mark() == start + 1 ? first.text() : tokens.textSince(start);
    return changing(context -> new Settings(context.session()).set(key, value));
  }

  private static String key(Tokens tokens) {
    return String.join(".", tokens.dottedName());
  }

  /** A statement that changes only the session. */
  private static Statement changing(Consumer<StatementContext> change) {
    return new Statement() {
      @Override
      public Result execute(StatementContext context) {
        change.accept(context);
        return Result.done();
      }

      @Override
      public boolean isReadOnly() {
        return true;
      }
    };
  }
}
