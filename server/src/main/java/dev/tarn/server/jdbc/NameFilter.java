package dev.tarn.server.jdbc;

import dev.tarn.model.names.Names;
import java.util.BitSet;
import java.util.PrimitiveIterator;
import org.jspecify.annotations.Nullable;

/** Which names a listing's argument selects, ignoring case. Null selects all. */
interface NameFilter {
  boolean accepts(String name);

  static NameFilter exactly(@Nullable String wanted) {
    return name -> wanted == null || wanted.equalsIgnoreCase(name);
  }

  /** A JDBC search pattern, in which a backslash escapes {@code %} and {@code _}. */
  static NameFilter like(@Nullable String pattern) {
    return name -> pattern == null || matches(Names.fold(pattern), Names.fold(name));
  }

  // Not a regular expression, whose time would grow with the power of the number of % signs.
  private static boolean matches(String pattern, String name) {
    int[] letters = name.codePoints().toArray();
    BitSet ends = new BitSet();
    ends.set(0);
    PrimitiveIterator.OfInt symbols = pattern.codePoints().iterator();
    while (symbols.hasNext() && !ends.isEmpty()) {
      int symbol = symbols.nextInt();
      int letter = symbol == '\\' && symbols.hasNext() ? symbols.nextInt() : symbol;
      BitSet next = new BitSet();
      if (symbol == '%') {
        next.set(ends.nextSetBit(0), letters.length + 1);
      } else {
        ends.stream()
            .filter(end -> end < letters.length && (symbol == '_' || letters[end] == letter))
            .forEach(end -> next.set(end + 1));
      }
      ends = next;
    }
    return ends.get(letters.length);
  }
}
