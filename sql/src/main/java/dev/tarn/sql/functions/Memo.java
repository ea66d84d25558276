package dev.tarn.sql.functions;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Remembers what a few texts compile to, because a routine gets the same one for every row. */
final class Memo<T> {
  private static final int CAPACITY = 256;

  private final Map<String, T> known = new ConcurrentHashMap<>();
  private final Function<String, T> compiler;

  Memo(Function<String, T> compiler) {
    this.compiler = compiler;
  }

  T get(String text) {
    T value = known.get(text);
    if (value == null) {
      value = compiler.apply(text);
      if (known.size() >= CAPACITY) {
        known.clear();
      }
      known.put(text, value);
    }
    return value;
  }
}
