package dev.tarn.operations.load;

import dev.tarn.model.types.DataType;
import dev.tarn.operations.executor.ExecutorSql;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns Spark's datetime patterns into the executor's formats. */
final class DatePattern {
  private static final Pattern PIECE = Pattern.compile("(?s)([A-Za-z])\\1*|'([^']*)'|.");
  private static final Pattern OPTIONAL = Pattern.compile("\\[([^\\[\\]]*)\\]");
  private static final int MAX_LENGTH = 64;

  private record Piece(String format, String shape) {}

  private DatePattern() {}

  /** The spelling that takes text in any of the patterns. */
  static Spelling spelling(DataType type, List<String> patterns) {
    StringJoiner formats = new StringJoiner(", ", "[", "]");
    StringJoiner shapes = new StringJoiner("|", "(?i)", "");
    for (String pattern : patterns.stream().flatMap(DatePattern::withoutOptional).toList()) {
      List<Piece> pieces = PIECE.matcher(pattern).results().map(it -> piece(it, pattern)).toList();
      formats.add(
          ExecutorSql.string(pieces.stream().map(Piece::format).collect(Collectors.joining())));
      shapes.add(pieces.stream().map(Piece::shape).collect(Collectors.joining()));
    }
    return Spelling.of(
        type,
        shapes.toString(),
        text -> ExecutorSql.cast("try_strptime(" + text + ", " + formats + ")", type));
  }

  private static Stream<String> withoutOptional(String pattern) {
    if (pattern.length() > MAX_LENGTH || pattern.chars().filter(c -> c == '[').count() > 4) {
      throw LoadError.INVALID_OPTIONS.with("The datetime pattern '" + pattern + "' is too long.");
    }
    Matcher optional = OPTIONAL.matcher(pattern);
    return optional.find()
        ? Stream.of(optional.replaceFirst("$1"), optional.replaceFirst(""))
            .flatMap(DatePattern::withoutOptional)
        : Stream.of(pattern);
  }

  private static Piece piece(MatchResult match, String pattern) {
    if (match.group(1) == null) {
      String literal = match.group(2) == null ? match.group() : match.group(2);
      return new Piece(literal.replace("%", "%%"), Pattern.quote(literal));
    }
    // A leading zero may be left out, unless only their width keeps the fields apart.
    String zero = pattern.matches(".*([MdHhms])(?!\\1)[yMdHhms].*") ? "0" : "0?";
    return switch (match.group()) {
      case "yyyy" -> new Piece("%Y", "\\d{4}");
      case "yy" -> new Piece("%y", "\\d\\d");
      case "M", "MM" -> new Piece("%m", "(" + zero + "[1-9]|1[0-2])");
      case "MMM" -> new Piece("%b", "[a-z]{3}");
      case "MMMM" -> new Piece("%B", "[a-z]{3,9}");
      case "d", "dd" -> new Piece("%d", "(" + zero + "[1-9]|[12]\\d|3[01])");
      case "E", "EE", "EEE" -> new Piece("%a", "[a-z]{3}");
      case "EEEE" -> new Piece("%A", "[a-z]{6,9}");
      case "H", "HH" -> new Piece("%H", "(" + zero + "\\d|1\\d|2[0-3])");
      case "h", "hh" -> new Piece("%I", "(" + zero + "[1-9]|1[0-2])");
      case "m", "mm" -> new Piece("%M", "[0-5]\\d");
      case "s", "ss" -> new Piece("%S", "[0-5]\\d");
      case "S", "SS", "SSS", "SSSS", "SSSSS", "SSSSSS" -> new Piece("%f", "\\d{1,6}");
      case "a" -> new Piece("%p", "[ap]m");
      case "X", "XX", "XXX", "x", "xx", "xxx", "Z", "ZZ", "ZZZ" ->
          new Piece("%z", "(Z|[-+]\\d\\d(:?\\d\\d)?)");
      default ->
          throw LoadError.INVALID_OPTIONS.with(
              "The datetime pattern '%s' holds '%s', which is not supported."
                  .formatted(pattern, match.group()));
    };
  }
}
