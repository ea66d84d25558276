package dev.tarn.server.jdbc;

import dev.tarn.model.names.Names;
import dev.tarn.sql.parser.Tokens;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * {@code INSERT INTO t [(columns)] VALUES (?, …)}, with nothing but markers in its one row.
 *
 * @param head the statement up to and with VALUES
 * @param targets a query that has the columns being filled
 */
record PlainInsert(String head, int markers, String targets) {
  static Optional<PlainInsert> of(String sql) {
    Tokens tokens = new Tokens(sql);
    if (!tokens.accept("INSERT", "INTO")) {
      return Optional.empty();
    }
    tokens.accept("TABLE");
    List<String> table = names(tokens, ".");
    List<String> columns = tokens.accept("(") ? names(tokens, ",") : List.of("*");
    tokens.accept(")");
    int headEnd = tokens.peek().end();
    if (!tokens.accept("VALUES", "(", "?")) {
      return Optional.empty();
    }
    int markers = 1;
    while (tokens.accept(",", "?")) {
      markers++;
    }
    boolean closed = tokens.accept(")");
    tokens.accept(";");
    String targets = "SELECT " + String.join(", ", columns) + " FROM " + String.join(".", table);
    return closed && tokens.atEnd()
        ? Optional.of(new PlainInsert(sql.substring(0, headEnd), markers, targets))
        : Optional.empty();
  }

  private static List<String> names(Tokens tokens, String separator) {
    List<String> names = new ArrayList<>();
    do {
      if (tokens.peek().isName()) {
        names.add(Names.quote(tokens.next().text()));
      }
    } while (tokens.accept(separator));
    return names;
  }

  String withRows(int rows) {
    String row = "(" + String.join(", ", Collections.nCopies(markers, "?")) + ")";
    return head + " " + String.join(", ", Collections.nCopies(rows, row));
  }
}
