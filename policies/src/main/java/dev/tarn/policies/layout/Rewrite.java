package dev.tarn.policies.layout;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Files to replace by others that hold the same rows.
 *
 * @param generation the generation that the new files join; null to start one
 * @param box the path under which the new files' boxes hang
 */
public record Rewrite(Kind kind, List<LayoutFile> files, @Nullable String generation, String box) {
  /** What to do with the rows. */
  public enum Kind {
    /** Cut them into boxes and sort each. */
    CLUSTER,
    /** As {@link #CLUSTER}, to correct a size; the sizes that result are final. */
    RESIZE,
    /** Copy them into one file, in their order. */
    COMPACT
  }

  public static Rewrite newGeneration(List<LayoutFile> files) {
    return new Rewrite(Kind.CLUSTER, files, null, "");
  }

  static Rewrite compact(List<LayoutFile> files) {
    return new Rewrite(Kind.COMPACT, files, null, "");
  }

  /** What a file of this rewrite records as {@link Placement#sizedFor}. */
  public long sizedFor(long fileBytes, long target) {
    boolean nearTarget = fileBytes * 2 >= target && fileBytes <= target * 2;
    return nearTarget || kind == Kind.RESIZE ? target : Placement.UNSIZED;
  }

  /** The files in their order, in batches of at most {@code limit} bytes or of one file. */
  public List<List<LayoutFile>> batches(long limit) {
    return CompactionPlanner.pack(files, limit);
  }
}
