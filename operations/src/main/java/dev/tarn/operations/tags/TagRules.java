package dev.tarn.operations.tags;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import dev.tarn.policies.governance.GovernedTag;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What the key and the value of a tag may be, and how many there may be. */
public final class TagRules {
  static final int MAX_ON_OBJECT = 50;
  static final int MAX_ON_COLUMNS = 1_000;
  static final int MAX_GOVERNED = 1_000;
  static final int MAX_VALUES = 500;
  private static final int MAX_LENGTH = 256;
  private static final Pattern CONTROL = Pattern.compile("\\p{Cntrl}");
  private static final Pattern RESERVED = Pattern.compile("[*./<>%&?\\\\=]");

  private TagRules() {}

  static void checkTag(String key, String value) {
    checkText("key", key);
    if (!value.isEmpty()) {
      checkText("value", value);
    }
  }

  static void checkGoverned(String key, List<String> values) {
    requireAtMost(MAX_VALUES, values.size(), "values in a governed tag");
    checkGovernedText("key", key);
    Set<String> seen = new HashSet<>();
    for (String value : values) {
      checkGovernedText("value", value);
      if (!seen.add(value)) {
        throw invalid("The value '%s' is given twice.".formatted(value));
      }
    }
  }

  public static void requireAllowed(GovernedTag tag, String value) {
    if (!tag.allows(value)) {
      throw TagError.INVALID_PARAMETER_VALUE__UC_TAG_POLICY_VALUE_NOT_ALLOWED.with(
          "The governed tag '%s' does not allow the value '%s'. %s"
              .formatted(
                  tag.key(),
                  value,
                  tag.values().isEmpty()
                      ? "It is a key alone."
                      : "Its values are: " + String.join(", ", tag.values()) + "."));
    }
  }

  public static void requireAtMost(int limit, int count, String what) {
    if (count > limit) {
      throw GeneralError.LIMIT_EXCEEDED.with("There may be at most %d %s.".formatted(limit, what));
    }
  }

  private static void checkGovernedText(String part, String text) {
    checkText(part, text);
    if (RESERVED.matcher(text).find()) {
      throw invalid(
          "The %s '%s' of a governed tag may hold none of * . / < > %% & ? \\ ="
              .formatted(part, text));
    }
  }

  private static void checkText(String part, String text) {
    int length = text.codePointCount(0, text.length());
    if (length == 0 || length > MAX_LENGTH) {
      throw invalid(
          "A tag's %s must have 1 to %d characters, not %d.".formatted(part, MAX_LENGTH, length));
    }
    if (CONTROL.matcher(text).find() || !text.strip().equals(text)) {
      throw invalid(
          "A tag's %s may not hold a control character, nor start or end with a space."
              .formatted(part));
    }
  }

  private static TarnException invalid(String problem) {
    return TagError.INVALID_PARAMETER_VALUE__INVALID_TAG.with(problem);
  }
}
