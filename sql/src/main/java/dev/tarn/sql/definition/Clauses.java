package dev.tarn.sql.definition;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.names.Names;
import dev.tarn.operations.catalogs.Details;
import dev.tarn.operations.catalogs.EntryEdit;
import dev.tarn.operations.catalogs.IfExists;
import dev.tarn.sql.parser.Token;
import dev.tarn.sql.parser.Tokens;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The pieces of grammar that several definitions share. */
public final class Clauses {
  private Clauses() {}

  public static boolean schemaKeyword(Tokens tokens) {
    return tokens.acceptAny("SCHEMA", "DATABASE", "NAMESPACE");
  }

  static boolean ifNotExists(Tokens tokens) {
    return tokens.accept("IF", "NOT", "EXISTS");
  }

  static boolean ifExists(Tokens tokens) {
    return tokens.accept("IF", "EXISTS");
  }

  /** Reads the IF NOT EXISTS of a CREATE that may instead have had OR REPLACE. */
  public static IfExists whenTaken(Tokens tokens, boolean replace) {
    if (replace && tokens.at("IF", "NOT", "EXISTS")) {
      throw tokens.expected("a name, as OR REPLACE excludes IF NOT EXISTS,");
    }
    if (replace) {
      return IfExists.REPLACE;
    }
    return ifNotExists(tokens) ? IfExists.SKIP : IfExists.FAIL;
  }

  static boolean cascade(Tokens tokens) {
    return !tokens.accept("RESTRICT") && tokens.accept("CASCADE");
  }

  static @Nullable String comment(Tokens tokens) {
    return tokens.accept("COMMENT") ? tokens.string() : null;
  }

  /** COMMENT and a list of properties after one of the keywords, in either order. */
  static Details details(Tokens tokens, String... keywords) {
    String comment = comment(tokens);
    Map<String, String> properties = tokens.acceptAny(keywords) ? properties(tokens) : Map.of();
    return new Details(comment != null ? comment : comment(tokens), properties);
  }

  public static Map<String, String> properties(Tokens tokens) {
    Map<String, String> properties = new LinkedHashMap<>();
    for (Map.Entry<String, String> property : tokens.enclosedList(() -> property(tokens))) {
      if (properties.put(property.getKey(), property.getValue()) != null) {
        throw DefinitionError.DUPLICATE_KEY.with(
            "The property '" + property.getKey() + "' is given twice.");
      }
    }
    return properties;
  }

  static List<String> propertyKeys(Tokens tokens) {
    return tokens.enclosedList(() -> propertyKey(tokens));
  }

  public static String propertyKey(Tokens tokens) {
    return tokens.atString() ? tokens.next().text() : String.join(".", tokens.dottedName());
  }

  private static Map.Entry<String, String> property(Tokens tokens) {
    String key = propertyKey(tokens);
    tokens.accept("=");
    if (tokens.at("TRUE") || tokens.at("FALSE")) {
      return Map.entry(key, Names.fold(tokens.next().text()));
    }
    String sign = tokens.accept("-") ? "-" : "";
    boolean number = tokens.peek().kind() == Token.Kind.NUMBER;
    if (!number && !sign.isEmpty()) {
      throw tokens.expected("a number");
    }
    return Map.entry(key, number ? sign + tokens.next().text() : tokens.string());
  }

  /** SET or UNSET of a list of properties after one of the keywords. */
  static EntryEdit propertyEdit(Tokens tokens, String... keywords) {
    boolean set = tokens.at("SET");
    if (!tokens.acceptAny("SET", "UNSET") || !tokens.acceptAny(keywords)) {
      throw tokens.expected("SET " + keywords[0] + " or UNSET " + keywords[0]);
    }
    if (set) {
      return EntryEdit.properties(properties(tokens), List.of());
    }
    ifExists(tokens);
    return EntryEdit.properties(Map.of(), propertyKeys(tokens));
  }

  /** What follows CLUSTER BY, if not AUTO. */
  static List<ColumnPath> clusteringKeys(Tokens tokens) {
    if (tokens.accept("NONE")) {
      return List.of();
    }

    return tokens.enclosedList(() -> new ColumnPath(tokens.dottedName()));
  }
}
