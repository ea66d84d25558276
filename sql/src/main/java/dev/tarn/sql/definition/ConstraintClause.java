package dev.tarn.sql.definition;

import dev.tarn.operations.tables.KeySpec;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.Tokens;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A constraint as written. */
sealed interface ConstraintClause {
  record Check(@Nullable String name, String condition) implements ConstraintClause {}

  /** {@code parent} is empty for a primary key. */
  record Key(
      @Nullable String name,
      List<String> columns,
      List<String> parent,
      List<String> parentColumns,
      boolean rely)
      implements ConstraintClause {
    KeySpec resolve(StatementContext context) {
      KeySpec.Parent target =
          parent.isEmpty() ? null : new KeySpec.Parent(context.objectName(parent), parentColumns);
      return new KeySpec(name, columns, target, rely);
    }
  }

  /** Whether a constraint comes next, rather than a column that is called like one's keyword. */
  static boolean isNext(Tokens tokens) {
    boolean named =
        tokens.at("CONSTRAINT")
            && Stream.of("CHECK", "PRIMARY", "FOREIGN", "REFERENCES", "UNIQUE")
                .anyMatch(tokens.peek(2)::is);
    return named
        || tokens.at("PRIMARY", "KEY")
        || tokens.at("FOREIGN", "KEY")
        || tokens.at("CHECK", "(")
        || tokens.at("UNIQUE", "(");
  }

  /** Reads a constraint of the table, or the one that follows the column given. */
  static ConstraintClause read(Tokens tokens, @Nullable String column) {
    String name = tokens.accept("CONSTRAINT") ? tokens.name() : null;
    if (tokens.accept("CHECK")) {
      Check check = new Check(name, StoredText.deterministic(tokens));
      tokens.accept("ENFORCED");
      return check;
    }
    boolean primary = tokens.accept("PRIMARY", "KEY");
    if (!primary
        && !tokens.accept("FOREIGN", "KEY")
        && !(column != null && tokens.at("REFERENCES"))) {
      throw tokens.expected("CHECK, PRIMARY KEY or FOREIGN KEY");
    }
    List<String> columns = column != null ? List.of(column) : tokens.enclosedList(tokens::name);
    if (primary) {
      return new Key(name, columns, List.of(), List.of(), rely(tokens));
    }
    tokens.expect("REFERENCES");
    List<String> parent = tokens.dottedName();
    List<String> parentColumns = tokens.at("(") ? tokens.enclosedList(tokens::name) : List.of();
    return new Key(name, columns, parent, parentColumns, rely(tokens));
  }

  /** Reads a key's options. All but RELY only say again that keys are not enforced. */
  private static boolean rely(Tokens tokens) {
    boolean rely = false;
    while (true) {
      if (tokens.at("RELY") || tokens.at("NORELY")) {
        rely = tokens.next().is("RELY");
      } else if (!tokens.accept("NOT", "ENFORCED")
          && !tokens.accept("DEFERRABLE")
          && !tokens.accept("INITIALLY", "DEFERRED")
          && !tokens.accept("ENABLE", "NOVALIDATE")
          && !tokens.accept("MATCH", "FULL")
          && !tokens.accept("ON", "UPDATE", "NO", "ACTION")
          && !tokens.accept("ON", "DELETE", "NO", "ACTION")) {
        return rely;
      }
    }
  }
}
