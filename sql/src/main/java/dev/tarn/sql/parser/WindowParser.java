package dev.tarn.sql.parser;

import dev.tarn.model.names.Names;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.SortKey;
import dev.tarn.sql.syntax.Window;
import java.util.List;
import java.util.Set;

/** Reads a window's name or its specification. */
final class WindowParser {
  private static final Set<String> CLAUSES =
      Set.of("PARTITION", "DISTRIBUTE", "ORDER", "SORT", "ROWS", "RANGE");

  private WindowParser() {}

  static Window window(Tokens tokens) {
    if (!tokens.accept("(")) {
      return new Window(Names.fold(tokens.name()), List.of(), List.of(), null);
    }
    boolean based = tokens.peek().isName() && !CLAUSES.contains(tokens.peek().keyword());
    String base = based ? Names.fold(tokens.name()) : null;
    List<Expression> partition =
        tokens.accept("PARTITION", "BY") || tokens.accept("DISTRIBUTE", "BY")
            ? tokens.list(() -> ExpressionParser.expression(tokens))
            : List.of();
    List<SortKey> order =
        tokens.accept("ORDER", "BY") || tokens.accept("SORT", "BY")
            ? tokens.list(() -> QueryParser.sortKey(tokens))
            : List.of();
    Window.Frame frame = tokens.at("ROWS") || tokens.at("RANGE") ? frame(tokens) : null;
    tokens.expect(")");
    return new Window(base, partition, order, frame);
  }

  private static Window.Frame frame(Tokens tokens) {
    boolean rows = tokens.next().is("ROWS");
    if (!tokens.accept("BETWEEN")) {
      return new Window.Frame(
          rows, bound(tokens), new Window.Bound(Window.Direction.CURRENT, null));
    }
    Window.Bound lower = bound(tokens);
    tokens.expect("AND");
    return new Window.Frame(rows, lower, bound(tokens));
  }

  private static Window.Bound bound(Tokens tokens) {
    if (tokens.accept("CURRENT", "ROW")) {
      return new Window.Bound(Window.Direction.CURRENT, null);
    }
    Expression offset = tokens.accept("UNBOUNDED") ? null : ExpressionParser.value(tokens);
    if (tokens.accept("PRECEDING")) {
      return new Window.Bound(Window.Direction.PRECEDING, offset);
    }
    tokens.expect("FOLLOWING");
    return new Window.Bound(Window.Direction.FOLLOWING, offset);
  }
}
