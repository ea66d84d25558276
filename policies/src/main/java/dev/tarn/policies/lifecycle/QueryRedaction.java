package dev.tarn.policies.lifecycle;

import dev.tarn.model.metastore.QueryRecord;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Takes the values out of a statement in the history, and leaves its shape. */
public final class QueryRedaction {
  /** Whatever is left open, as in a text that was cut or did not parse, runs to the end. */
  private static final Pattern PARTS =
      Pattern.compile(
          String.join(
              "|",
              "(?<name>`[^`]*+`)",
              "(?<text>\\b[rR](?:'[^']*+'?|\"[^\"]*+\"?)|'(?:[^'\\\\]++|\\\\.)*+'?|\"(?:[^\"\\\\]++|\\\\.)*+\"?)",
              "(?<comment>--[^\\n]*+|/\\*(?:(?!/\\*|\\*/).)*+(?:\\*/|.*+))",
              "\\b\\d[\\w.]*+"),
          Pattern.DOTALL);

  private static final Pattern ERROR_CLASS = Pattern.compile("^\\[[\\w.]+]");

  private static final Pattern ERASE =
      Pattern.compile("\\bERASE\\s*+(FROM\\b|/\\*|--)", Pattern.CASE_INSENSITIVE);

  private QueryRedaction() {}

  /** Whether the text holds an ERASE, be it one that does not parse. */
  public static boolean erases(String sql) {
    return ERASE.matcher(sql).find();
  }

  /** Finds one of the names, in any case, where it is not just a part of a longer word. */
  public static Pattern mentionOf(List<String> names) {
    return Pattern.compile(
        names.stream()
            .map(name -> Pattern.quote(name.replace("`", "``")))
            .collect(Collectors.joining("|", "(?<!\\w)(?:", ")(?!\\w)")),
        Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
  }

  public static QueryRecord withoutValues(QueryRecord query) {
    String error = query.error();
    return new QueryRecord(
        query.id(),
        withoutValues(query.text()),
        query.started(),
        query.durationMillis(),
        query.status(),
        error == null ? null : classOf(error),
        query.work());
  }

  static String withoutValues(String sql) {
    Matcher part = PARTS.matcher(sql);
    StringBuilder shape = new StringBuilder();
    while (part.find()) {
      part.appendReplacement(shape, standIn(part));
    }
    return part.appendTail(shape).toString();
  }

  private static String standIn(Matcher part) {
    if (part.group("name") != null) {
      return "$0";
    }
    if (part.group("comment") != null) {
      return "";
    }
    return part.group("text") != null ? "'?'" : "?";
  }

  /** A message may quote any value. */
  private static String classOf(String error) {
    Matcher errorClass = ERROR_CLASS.matcher(error);
    return errorClass.find() ? errorClass.group() : "";
  }
}
