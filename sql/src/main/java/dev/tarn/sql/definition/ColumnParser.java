package dev.tarn.sql.definition;

import dev.tarn.model.names.Names;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.operations.columns.ColumnChange;
import dev.tarn.operations.tables.ColumnKeys;
import dev.tarn.operations.write.ColumnSupply;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.parser.TypeParser;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a column's type and options. */
final class ColumnParser {
  private static final Pattern LIMITED_TEXT =
      Pattern.compile("(?i)\\b(var)?char(?:acter)?\\s*\\(\\s*(\\d+)\\s*\\)");

  private ColumnParser() {}

  /**
   * @param other reads an option that only the caller knows, and says whether there was one
   */
  static Field column(Tokens tokens, String name, BooleanSupplier other) {
    ColumnChange.Type type = type(tokens);
    Field column =
        new Field(name, type.type()).withMetadata(ColumnKeys.DECLARED_TYPE, type.declared());
    while (true) {
      if (tokens.accept("NOT", "NULL")) {
        column = column.withNullable(false);
      } else if (tokens.accept("COMMENT")) {
        column = column.withMetadata(Field.COMMENT, tokens.string());
      } else if (tokens.at("DEFAULT") || tokens.at("GENERATED")) {
        column = withSupply(tokens, column);
      } else if (!tokens.accept("NULL") && !other.getAsBoolean()) {
        return column;
      }
    }
  }

  static ColumnChange.Type type(Tokens tokens) {
    int start = tokens.mark();
    DataType type = TypeParser.type(tokens);
    Matcher limits = LIMITED_TEXT.matcher(tokens.textSince(start));
    String declared =
        limits.find()
            ? limits.replaceAll(limit -> (limit.group(1) == null ? "char($2)" : "varchar($2)"))
            : null;
    return new ColumnChange.Type(type, declared);
  }

  private static Field withSupply(Tokens tokens, Field column) {
    if (ColumnSupply.isComputed(column) || ColumnSupply.defaultOf(column) != null) {
      throw DefinitionError.DUPLICATE_CLAUSES.with(
          "The column %s can have only one DEFAULT or GENERATED clause."
              .formatted(Names.quote(column.name())));
    }
    if (tokens.accept("DEFAULT")) {
      return column.withMetadata(ColumnKeys.DEFAULT, StoredText.defaultValue(tokens));
    }
    tokens.expect("GENERATED");
    boolean byDefault = tokens.accept("BY", "DEFAULT");
    if (!byDefault) {
      tokens.expect("ALWAYS");
    }
    tokens.expect("AS");
    if (!byDefault && tokens.at("(")) {
      return column.withMetadata(ColumnKeys.GENERATED, StoredText.deterministic(tokens));
    }
    tokens.expect("IDENTITY");
    return withIdentity(tokens, column).withMetadata(ColumnKeys.IDENTITY_ALLOWS_VALUES, byDefault);
  }

  private static Field withIdentity(Tokens tokens, Field column) {
    long start = 1;
    long step = 1;
    if (tokens.accept("(")) {
      while (!tokens.accept(")")) {
        if (tokens.accept("START", "WITH")) {
          start = tokens.integer();
        } else if (tokens.accept("INCREMENT", "BY")) {
          step = tokens.integer();
        } else {
          throw tokens.expected("START WITH, INCREMENT BY or ')'");
        }
      }
    }
    return column
        .withMetadata(ColumnKeys.IDENTITY_START, start)
        .withMetadata(ColumnKeys.IDENTITY_STEP, step);
  }
}
