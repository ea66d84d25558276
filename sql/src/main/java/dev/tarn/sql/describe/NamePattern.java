package dev.tarn.sql.describe;

import dev.tarn.model.names.Names;
import dev.tarn.sql.parser.Tokens;
import java.util.Arrays;

/**
 * The filter of a SHOW: {@code *} is any text, {@code |} parts alternatives, and case is ignored.
 */
public record NamePattern(String pattern) {
  /** Reads {@code [LIKE] 'pattern'}; with none, every name matches. */
  public static NamePattern read(Tokens tokens) {
    return new NamePattern(tokens.accept("LIKE") || tokens.atString() ? tokens.string() : "*");
  }

  public boolean matches(String name) {
    return Arrays.stream(Names.fold(pattern).split("\\|", -1))
        .anyMatch(choice -> matches(choice.strip(), name));
  }

  /** Takes each literal piece at its first place, which never needs to go back. */
  private static boolean matches(String choice, String name) {
    String[] pieces = choice.split("\\*", -1);
    if (pieces.length == 1 || !name.startsWith(pieces[0])) {
      return name.equals(choice);
    }
    int from = pieces[0].length();
    for (int i = 1; i < pieces.length - 1; i++) {
      int found = name.indexOf(pieces[i], from);
      if (found < 0) {
        return false;
      }
      from = found + pieces[i].length();
    }
    return name.substring(from).endsWith(pieces[pieces.length - 1]);
  }
}
