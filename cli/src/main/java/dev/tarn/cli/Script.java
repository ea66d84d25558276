package dev.tarn.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits text into statements and SQLLine commands. SQLLine's own splitting skips a statement with
 * an unclosed bracket or quote in silence, and goes on after an error within a line.
 */
final class Script {
  /** A statement without its semicolon, or a line that starts with {@code !}. */
  record Step(String source, int line, String text) {
    boolean isCommand() {
      return text.startsWith("!");
    }
  }

  private static final String COMMENT = "--[^\\n]*+|/\\*.*?\\*/";

  private static final Pattern GAP =
      Pattern.compile("(?:[\\s;\\uFEFF]++|" + COMMENT + ")*+", Pattern.DOTALL);

  // What is unclosed runs to the end, for the server to report.
  private static final Pattern STEP =
      Pattern.compile(
          String.join(
              "|",
              "![^\\n]*+",
              "(?:" + COMMENT,
              "/\\*.*+",
              "\\b[rR](?:'[^']*+'?|\"[^\"]*+\"?)",
              "'(?:[^'\\\\]++|\\\\.?)*+'?",
              "\"(?:[^\"\\\\]++|\\\\.?)*+\"?",
              "`[^`]*+`?",
              "[^;])++"),
          Pattern.DOTALL);

  private Script() {}

  static List<Step> split(String source, String text) {
    List<Step> steps = new ArrayList<>();
    int line = 1;
    int counted = 0;
    int start = end(GAP, text, 0);
    while (start < text.length()) {
      line += (int) text.substring(counted, start).chars().filter(c -> c == '\n').count();
      counted = start;
      int end = end(STEP, text, start);
      steps.add(new Step(source, line, text.substring(start, end).strip()));
      start = end(GAP, text, end);
    }
    return steps;
  }

  private static int end(Pattern pattern, String text, int start) {
    Matcher matcher = pattern.matcher(text).region(start, text.length());
    return matcher.lookingAt() ? matcher.end() : text.length();
  }
}
