package dev.tarn.sql.parser;

import dev.tarn.sql.syntax.Position;
import java.util.Locale;

/**
 * A piece of a statement.
 *
 * @param text as written, but without quotes and escapes
 * @param start the offset of its first character
 * @param end the offset after its last
 */
public record Token(Kind kind, String text, int start, int end, Position position) {
  public enum Kind {
    WORD,
    QUOTED_NAME,
    STRING,
    NUMBER,
    SYMBOL,
    END
  }

  /** Whether this is the keyword, in any case, or the symbol. */
  public boolean is(String expected) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(expected);
  }

  public boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  /** The word or symbol in upper case; empty for any other token. */
  public String keyword() {
    return kind == Kind.WORD || kind == Kind.SYMBOL ? text.toUpperCase(Locale.ROOT) : "";
  }
}
