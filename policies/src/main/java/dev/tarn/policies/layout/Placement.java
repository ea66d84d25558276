package dev.tarn.policies.layout;

import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a clustered file stands in the layout. It is kept as a tag on the file in the table's log,
 * so it follows the file through RESTORE and CLONE.
 *
 * @param keys identifies the keys that the file was clustered by
 * @param generation identifies the files that were cut by one tree
 * @param box the file's path in that tree
 * @param sizedFor the target for which the file's size is final, {@link #UNSIZED} or {@link #ROUGH}
 */
public record Placement(String keys, String generation, String box, long sizedFor) {
  public static final String TAG = "tarn.layout";

  /** The file missed its target, and may be split or merged once. */
  public static final long UNSIZED = 0;

  /** The file is an unsorted part of a large box that has yet to be cut. */
  public static final long ROUGH = -1;

  private static final Pattern FORMAT = Pattern.compile("1;(\\w+);(\\w+);([01]*);(-1|\\d{1,15})");

  /** Null for a file with no tag, or with one in a format that this version does not know. */
  public static @Nullable Placement fromTags(Map<String, String> tags) {
    Matcher tag = FORMAT.matcher(Objects.requireNonNullElse(tags.get(TAG), ""));
    return tag.matches()
        ? new Placement(tag.group(1), tag.group(2), tag.group(3), Long.parseLong(tag.group(4)))
        : null;
  }

  /** For the same rows in a new file, less some that were deleted. */
  public Placement shrunk() {
    return new Placement(keys, generation, box, Math.min(sizedFor, UNSIZED));
  }

  public Map<String, String> toTags() {
    return Map.of(TAG, "1;" + keys + ";" + generation + ";" + box + ";" + sizedFor);
  }
}
