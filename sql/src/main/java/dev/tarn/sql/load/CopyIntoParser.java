package dev.tarn.sql.load;

import dev.tarn.operations.load.LoadError;
import dev.tarn.operations.load.ReadOptions;
import dev.tarn.sql.definition.Clauses;
import dev.tarn.sql.parser.QueryParser;
import dev.tarn.sql.parser.Token;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.parser.TypeParser;
import dev.tarn.sql.syntax.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** Reads what follows COPY INTO. */
final class CopyIntoParser {
  private static final int PREVIEW_ROWS = 50;

  private CopyIntoParser() {}

  static CopyInto parse(Tokens tokens) {
    List<String> table = tokens.dottedName();
    List<String> columns = tokens.at("(") ? tokens.enclosedList(tokens::name) : List.of();
    boolean positional = !columns.isEmpty() || tokens.accept("BY", "POSITION");
    tokens.expect("FROM");
    List<Expression> items = List.of();
    boolean enclosed = tokens.accept("(");
    if (enclosed) {
      tokens.expect("SELECT");
      items = tokens.list(() -> QueryParser.item(tokens));
      tokens.expect("FROM");
    }
    String path = tokens.string();
    if (enclosed) {
      tokens.expect(")");
    }
    tokens.expect("FILEFORMAT", "=");
    List<Map.Entry<String, String>> options = new ArrayList<>();
    options.add(Map.entry("format", tokens.atString() ? tokens.string() : tokens.name()));
    OptionalInt preview = tokens.accept("VALIDATE") ? previewRows(tokens) : OptionalInt.empty();
    List<String> files = tokens.accept("FILES", "=") ? tokens.enclosedList(tokens::string) : null;
    String pattern = files == null && tokens.accept("PATTERN", "=") ? tokens.string() : null;
    if (tokens.accept("FORMAT_OPTIONS")) {
      options.addAll(Clauses.properties(tokens).entrySet());
    }
    Map<String, String> copy =
        tokens.accept("COPY_OPTIONS") ? Clauses.properties(tokens) : Map.of();
    return new CopyInto(
        new CopyInto.Target(table, positional, columns),
        new CopyInto.Source(path, files, pattern, items),
        ReadOptions.of(options, TypeParser::parseColumns),
        new CopyInto.Manner(flag(copy, "force"), flag(copy, "mergeSchema"), preview));
  }

  private static OptionalInt previewRows(Tokens tokens) {
    if (tokens.accept("ALL") || tokens.peek().kind() != Token.Kind.NUMBER) {
      return OptionalInt.of(PREVIEW_ROWS);
    }
    long rows = tokens.integer();
    tokens.expect("ROWS");
    return OptionalInt.of((int) Math.min(rows, PREVIEW_ROWS));
  }

  private static boolean flag(Map<String, String> copyOptions, String name) {
    boolean on = false;
    for (Map.Entry<String, String> option : copyOptions.entrySet()) {
      if (!option.getKey().matches("(?i)force|mergeSchema")
          || !option.getValue().matches("(?i)true|false")) {
        throw LoadError.INVALID_OPTIONS.with(
            "COPY_OPTIONS takes force and mergeSchema, each true or false, not '%s' = '%s'."
                .formatted(option.getKey(), option.getValue()));
      }
      on |= option.getKey().equalsIgnoreCase(name) && Boolean.parseBoolean(option.getValue());
    }
    return on;
  }
}
