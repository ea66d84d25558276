package dev.tarn.sql.functions;

import static dev.tarn.sql.functions.FunctionError.INVALID_PARAMETER_VALUE__PATTERN;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Runs Java's regular expressions, with a bound on their backtracking. */
final class JavaRegex {
  private static final long MAX_STEPS = 20_000_000;
  private static final Memo<Pattern> PATTERNS = new Memo<>(JavaRegex::compile);

  /** The syntax that the executor's RE2 reads as Java does. No group is repeated in it. */
  private static final Pattern PORTABLE =
      Pattern.compile(
          """
          (?x)(?: (?: [^\\\\\\[\\](){}*+?|^$] | \\\\[dDwWsS\\p{Punct}]
                    | \\[\\^?+(?: \\w-\\w | [^\\\\\\[\\]&-] | \\\\[dws\\p{Punct}](?!-[^\\]]) )++-?\\] )
                  (?: (?:[*+?]|\\{(?:0|[1-9]\\d?)(?:,(?:[1-9]\\d?)?)?\\}) \\?? )?+
                | \\((?:\\?:)?+ | [)|^$] )*+""");

  /** Counts the reads that a match makes, which a cancelled statement could not interrupt. */
  private static final class Metered implements CharSequence {
    private final String text;
    private long steps;

    Metered(String text) {
      this.text = text;
    }

    @Override
    public char charAt(int index) {
      if (++steps > MAX_STEPS) {
        throw GeneralError.LIMIT_EXCEEDED.with(
            "The regular expression backtracks too much on one value.");
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }

  private JavaRegex() {}

  static <T extends @Nullable Object> T match(String text, String regex, Function<Matcher, T> use) {
    return run(text, regex, (pattern, metered) -> use.apply(pattern.matcher(metered)));
  }

  static List<String> split(String text, String regex, int limit) {
    return run(text, regex, (pattern, metered) -> List.of(pattern.split(metered, limit)));
  }

  static Pattern pattern(String regex) {
    return PATTERNS.get(regex);
  }

  /** Whether both engines find the same matches in text that has no line break. */
  static boolean isPortable(Expr regex) {
    if (!(regex.value() instanceof String text)
        || text.length() > 500
        || !PORTABLE.matcher(text).matches()) {
      return false;
    }
    try {
      return pattern(text) != null;
    } catch (TarnException invalid) {
      return false;
    }
  }

  private static <T extends @Nullable Object> T run(
      String text, String regex, BiFunction<Pattern, CharSequence, T> use) {
    try {
      return use.apply(pattern(regex), new Metered(text));
    } catch (StackOverflowError deep) {
      throw GeneralError.LIMIT_EXCEEDED.with(
          "The regular expression repeats a group too often on one value.", deep);
    }
  }

  private static Pattern compile(String regex) {
    try {
      return Pattern.compile(regex);
    } catch (PatternSyntaxException invalid) {
      throw INVALID_PARAMETER_VALUE__PATTERN.with(
          "'" + regex + "' is not a regular expression: " + invalid.getDescription() + ".",
          invalid);
    }
  }
}
