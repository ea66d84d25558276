package dev.tarn.sql.change;

import dev.tarn.sql.parser.ExpressionParser;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.storage.json.LogJson;
import dev.tarn.storage.table.CommitDescription;
import java.util.List;

/** A condition and its text, for the table's history. The text is empty if none was given. */
record Condition(Expression expression, String text) {
  static final Condition ALWAYS = new Condition(Conditions.TRUE, "");

  static Condition parse(Tokens tokens) {
    int mark = tokens.mark();
    return new Condition(ExpressionParser.expression(tokens), tokens.textSince(mark));
  }

  /** Reads the condition after a keyword, if that comes next. */
  static Condition after(String keyword, Tokens tokens) {
    return tokens.accept(keyword) ? parse(tokens) : ALWAYS;
  }

  boolean isGiven() {
    return !text.isEmpty();
  }

  CommitDescription describe(CommitDescription description) {
    return description.withParameter(
        "predicate", LogJson.write(isGiven() ? List.of(text) : List.of()));
  }
}
