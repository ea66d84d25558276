package dev.tarn.sql.governance;

import dev.tarn.operations.access.SecurableType;
import dev.tarn.operations.tags.AssignTags;
import dev.tarn.operations.tags.TagError;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.parser.Token;
import dev.tarn.sql.parser.Tokens;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the statements that put tags on and take them off. */
final class TagStatements {
  private TagStatements() {}

  /** What follows {@code [UN]SET TAG ON}. */
  static Statement single(Tokens tokens, boolean set) {
    boolean onColumn = tokens.accept("COLUMN");
    SecurableType type = onColumn ? SecurableType.TABLE : GovernedName.type(tokens);
    if (type == null) {
      throw tokens.expected("CATALOG, SCHEMA, TABLE, VIEW, VOLUME or COLUMN");
    }
    List<String> parts = tokens.dottedName();
    if (onColumn && parts.size() < 2) {
      throw tokens.expected("'.' and the column's name after its table's");
    }
    String column = onColumn ? parts.get(parts.size() - 1) : null;
    GovernedName name =
        new GovernedName(type, onColumn ? parts.subList(0, parts.size() - 1) : parts);
    String key = text(tokens);
    if (!set) {
      return unset(name, column, List.of(key), AssignTags.Expecting.PRESENT);
    }
    return set(
        name,
        column,
        Map.of(key, tokens.accept("=") ? text(tokens) : ""),
        AssignTags.Expecting.ABSENT);
  }

  /** {@code SET TAGS (…)} or {@code UNSET TAGS (…)}. */
  static Statement several(Tokens tokens, GovernedName name, @Nullable String column) {
    if (tokens.accept("UNSET", "TAGS")) {
      return unset(name, column, tokens.enclosedList(() -> text(tokens)), AssignTags.Expecting.ANY);
    }
    tokens.expect("SET", "TAGS");
    Map<String, String> tags = new LinkedHashMap<>();
    for (Map.Entry<String, String> tag :
        tokens.enclosedList(
            () -> Map.entry(text(tokens), tokens.accept("=") ? text(tokens) : ""))) {
      if (tags.put(tag.getKey(), tag.getValue()) != null) {
        throw TagError.INVALID_PARAMETER_VALUE__INVALID_TAG.with(
            "The tag '" + tag.getKey() + "' is given twice.");
      }
    }
    return set(name, column, tags, AssignTags.Expecting.ANY);
  }

  /** A key or a value: a string, a number, or a name with its case kept. */
  static String text(Tokens tokens) {
    return tokens.atString() || tokens.peek().kind() == Token.Kind.NUMBER
        ? tokens.next().text()
        : tokens.name();
  }

  private static Statement set(
      GovernedName name,
      @Nullable String column,
      Map<String, String> tags,
      AssignTags.Expecting expecting) {
    return new GovernanceStatement(
        context ->
            AssignTags.set(context.operation(), name.taggable(context, column), tags, expecting));
  }

  private static Statement unset(
      GovernedName name,
      @Nullable String column,
      List<String> keys,
      AssignTags.Expecting expecting) {
    return new GovernanceStatement(
        context ->
            AssignTags.unset(context.operation(), name.taggable(context, column), keys, expecting));
  }
}
