package dev.tarn.sql.definition;

import dev.tarn.model.types.Field;
import dev.tarn.operations.columns.AddColumns;
import dev.tarn.operations.columns.AlterColumns;
import dev.tarn.operations.columns.ColumnChange;
import dev.tarn.operations.columns.Placement;
import dev.tarn.sql.parser.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what follows ADD COLUMN and ALTER COLUMN. */
final class ColumnChangeParser {
  private ColumnChangeParser() {}

  static AddColumns.NewColumn newColumn(Tokens tokens) {
    List<String> name = tokens.dottedName();
    Field field = ColumnParser.column(tokens, name.get(name.size() - 1), () -> false);
    return new AddColumns.NewColumn(name.subList(0, name.size() - 1), field, placement(tokens));
  }

  static List<AlterColumns.Step> changes(Tokens tokens) {
    tokens.accept("COLUMN");
    List<AlterColumns.Step> steps = new ArrayList<>();
    do {
      List<String> name = tokens.dottedName();
      int before = steps.size();
      // The older form repeats the name, and then gives the type.
      boolean repeats =
          tokens.peek().isName()
              && tokens.peek().text().equalsIgnoreCase(name.get(name.size() - 1));
      ColumnChange change =
          repeats && isRepeatedName(tokens) ? typeAfterName(tokens) : change(tokens);
      for (; change != null; change = change(tokens)) {
        steps.add(new AlterColumns.Step(name, change));
      }
      if (steps.size() == before) {
        throw tokens.expected("COMMENT, TYPE, FIRST, AFTER, SET, DROP or SYNC IDENTITY");
      }
    } while (tokens.accept(","));
    return List.copyOf(steps);
  }

  private static boolean isRepeatedName(Tokens tokens) {
    return Stream.of("COMMENT", "TYPE", "FIRST", "AFTER", "SET", "DROP", "SYNC")
        .noneMatch(tokens::at);
  }

  private static ColumnChange typeAfterName(Tokens tokens) {
    tokens.next();
    return ColumnParser.type(tokens);
  }

  private static @Nullable ColumnChange change(Tokens tokens) {
    if (tokens.accept("COMMENT")) {
      return new ColumnChange.Comment(tokens.string());
    }
    if (tokens.accept("TYPE") || tokens.accept("SET", "DATA", "TYPE")) {
      return ColumnParser.type(tokens);
    }
    if (tokens.at("FIRST") || tokens.at("AFTER")) {
      return new ColumnChange.Move(placement(tokens));
    }
    if (tokens.accept("SET", "NOT", "NULL")) {
      return new ColumnChange.Nullability(false);
    }
    if (tokens.accept("DROP", "NOT", "NULL")) {
      return new ColumnChange.Nullability(true);
    }
    if (tokens.accept("SET", "DEFAULT")) {
      return new ColumnChange.Default(StoredText.defaultValue(tokens));
    }
    if (tokens.accept("SYNC", "IDENTITY")) {
      return new ColumnChange.SyncIdentity();
    }
    return tokens.accept("DROP", "DEFAULT") ? new ColumnChange.Default(null) : null;
  }

  private static Placement placement(Tokens tokens) {
    if (tokens.accept("FIRST")) {
      return Placement.FIRST;
    }
    return tokens.accept("AFTER") ? Placement.after(tokens.name()) : Placement.LAST;
  }
}
