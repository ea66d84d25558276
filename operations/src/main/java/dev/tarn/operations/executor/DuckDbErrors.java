package dev.tarn.operations.executor;

import dev.tarn.model.errors.ErrorClass;
import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives DuckDB's errors Databricks' classes. DuckDB tells them apart only by their text. */
final class DuckDbErrors {
  private static final Pattern RAISED =
      Pattern.compile(
          "Invalid Input Error: (?:java\\.lang\\.RuntimeException: )?\\[([A-Z0-9_.]+)\\|(\\w{5})\\] (.*)",
          Pattern.DOTALL);
  private static final Pattern QUOTED_SQL = Pattern.compile("\\n+LINE \\d+: [^\\n]*\\n *\\^+\\s*$");
  private static final Pattern DAMAGED_FILE =
      Pattern.compile(
          "(?:Invalid Input|IO|Invalid|Not implemented) Error: [^\\n]*?[Ff]ile:? [\"'](/[^\\n]*?)[\"'](?:[:. ,\\n]|$)");
  private static final Pattern MISSING_FILE =
      Pattern.compile(
          "IO Error: (?:No files found that match the pattern \"(.*)\"|Cannot open file \"(.*)\": No such file.*)");
  private static final Pattern ESCAPED_GLOB = Pattern.compile("\\[([*?\\[])\\]");
  private static final Map<String, String> TYPE_NAMES =
      Map.of(
          "INT8",
          "TINYINT",
          "INT16",
          "SMALLINT",
          "INT32",
          "INT",
          "INT64",
          "BIGINT",
          "INT128",
          "DECIMAL(38,0)",
          "VARCHAR",
          "STRING",
          "BOOL",
          "BOOLEAN");
  private static final Pattern TYPE_NAME =
      Pattern.compile("(?<=to |of |[Tt]ype )(" + String.join("|", TYPE_NAMES.keySet()) + ")\\b");

  /** The first rule that matches the start of the message wins. */
  private static final List<Rule> RULES =
      List.of(
          new Rule(
              "(IO|Out of Memory) Error: .*(No space left on device|Disk quota exceeded|max_temp_directory_size)",
              ExecutionError.DISK_FULL,
              "The disk is full. Free some space and run the statement again."),
          new Rule(
              "Out of Memory Error",
              ExecutionError.OUT_OF_MEMORY,
              "The statement needs more memory than the executor's limit allows, even with"
                  + " spilling. Raise the limit, or run fewer statements at once."),
          new Rule(
              "Invalid Input Error: More than one row returned by a subquery",
              ExecutionError.SCALAR_SUBQUERY_TOO_MANY_ROWS,
              "A subquery used as an expression returned more than one row."),
          new Rule(
              "Invalid Input Error: Division by zero",
              ExecutionError.DIVIDE_BY_ZERO,
              "Division by zero. Use `try_divide` to get NULL instead."),
          new Rule(
              "Invalid Input Error: Map keys must be unique", ExecutionError.DUPLICATED_MAP_KEY),
          new Rule("Invalid Input Error: Map keys can not be NULL", ExecutionError.NULL_MAP_KEY),
          new Rule("[\\w ]+ Error: Unknown TimeZone", ExecutionError.INVALID_TIMEZONE),
          new Rule(
              "Conversion Error: (Date|Time) out of range",
              ExecutionError.DATETIME_FIELD_OUT_OF_BOUNDS),
          new Rule(
              "(Out of Range|Conversion) Error: (Date|Timestamp|Interval|Overflow in (timestamp|date))",
              ExecutionError.DATETIME_OVERFLOW),
          new Rule(
              "Out of Range Error: Overflow in \\w+ of DECIMAL",
              ExecutionError.NUMERIC_VALUE_OUT_OF_RANGE),
          new Rule("Out of Range Error: .*[Oo]verflow", ExecutionError.ARITHMETIC_OVERFLOW),
          new Rule(
              "Conversion Error: (Casting value|Could not cast value) .* DECIMAL",
              ExecutionError.NUMERIC_VALUE_OUT_OF_RANGE),
          new Rule(
              "Conversion Error: (Type \\w+ with value|Failed to cast decimal value)",
              ExecutionError.CAST_OVERFLOW),
          new Rule("Conversion Error", ExecutionError.CAST_INVALID_INPUT),
          new Rule("(Invalid Input|Out of Range) Error", GeneralError.INVALID_PARAMETER_VALUE),
          new Rule("(IO|Permission) Error", GeneralError.IO_ERROR),
          new Rule(
              "\\w+ Error: (Max expression depth|[Mm]emory exhausted)",
              GeneralError.LIMIT_EXCEEDED,
              "The statement nests expressions or queries too deeply."),
          new Rule("Not implemented Error", GeneralError.UNSUPPORTED_FEATURE));

  private DuckDbErrors() {}

  static TarnException translate(SQLException cause) {
    String message = message(cause);
    Matcher raised = RAISED.matcher(message);
    if (raised.matches()) {
      return raisedClass(raised.group(1), raised.group(2))
          .with(raised.group(3).stripTrailing(), cause);
    }
    Matcher missing = MISSING_FILE.matcher(message);
    if (missing.lookingAt()) {
      String file =
          missing.group(1) == null
              ? missing.group(2)
              : ESCAPED_GLOB.matcher(missing.group(1)).replaceAll("$1");
      return ExecutionError.FAILED_READ_FILE__FILE_NOT_EXIST.with(
          "The file " + file + " does not exist.", cause);
    }
    Matcher damaged = DAMAGED_FILE.matcher(message);
    if (damaged.lookingAt() && !message.contains("Could not write")) {
      return unreadable(damaged.group(1), cause);
    }
    for (Rule rule : RULES) {
      if (rule.pattern().matcher(message).lookingAt()) {
        String text = rule.text();
        return rule.errorClass().with(text == null ? reason(message) : text, cause);
      }
    }
    // Such messages quote the generated SQL, so only the cause, which is logged, has them.
    return GeneralError.INTERNAL_ERROR.with("The executor could not run this statement.", cause);
  }

  /** Whether this may come from a damaged Parquet header or footer, which names no file. */
  static boolean isUnnamedDamage(SQLException cause) {
    return message(cause).startsWith("Invalid Error")
        || message(cause).contains("TProtocolException");
  }

  static TarnException unreadable(String file, SQLException cause) {
    return ExecutionError.FAILED_READ_FILE__NO_HINT.with(
        "The file " + file + " cannot be read: " + reason(message(cause)), cause);
  }

  private static String message(SQLException cause) {
    return QUOTED_SQL.matcher(String.valueOf(cause.getMessage())).replaceFirst("");
  }

  /** The first line, without DuckDB's kind of error, its advice or the generated names. */
  private static String reason(String message) {
    String line =
        message
            .lines()
            .findFirst()
            .orElse("")
            .replaceFirst("^[\\w ]+ Error: ", "")
            .replaceFirst(" when casting from source column .*| You might want to .*", "");
    return TYPE_NAME.matcher(line).replaceAll(name -> TYPE_NAMES.get(name.group()));
  }

  private static ErrorClass raisedClass(String label, String sqlState) {
    return Stream.<ErrorClass>concat(
            Stream.of(ExecutionError.values()), Stream.of(GeneralError.values()))
        .filter(known -> known.label().equals(label) && known.sqlState().equals(sqlState))
        .findFirst()
        .orElseGet(() -> new Raised(label.replace(".", "__"), sqlState));
  }

  /** A class of another subject, as {@link ExecutorSql#raise} sent it. */
  private record Raised(String name, String sqlState) implements ErrorClass {}

  private record Rule(Pattern pattern, ErrorClass errorClass, @Nullable String text) {
    Rule(String pattern, ErrorClass errorClass, @Nullable String text) {
      this(Pattern.compile(pattern, Pattern.DOTALL), errorClass, text);
    }

    Rule(String pattern, ErrorClass errorClass) {
      this(pattern, errorClass, null);
    }
  }
}
