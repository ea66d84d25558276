package dev.tarn.policies.layout;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Decides which files an incremental OPTIMIZE rewrites. New rows make a generation of their own,
 * and generations are merged only once many of a similar size have gathered, so a row is rewritten
 * about once each time that the table grows sixfold.
 *
 * <p>Carrying out a plan and planning again reaches an empty plan: each rewrite clusters loose
 * files, lowers the number of generations, or gives files their final size.
 */
public final class ClusteringPlanner {
  /** Generations merge when together they are this many times the largest of them. */
  private static final int FAN_IN = 6;

  /** A rewrite takes along generations that add no more than this share to its work. */
  private static final double FREE_RIDE = 0.25;

  private ClusteringPlanner() {}

  /**
   * Plans one round of rewrites, no two of which share a file.
   *
   * @param full whether to redo the files that were clustered by other keys
   */
  public static List<Rewrite> plan(List<LayoutFile> files, ClusteringGoal goal, boolean full) {
    List<Generation> generations = Generation.of(files, goal.keysId());
    List<LayoutFile> fresh =
        new ArrayList<>(files.stream().filter(file -> isLoose(file, goal, full)).toList());
    Set<String> taken = new HashSet<>();

    List<Generation> scraps =
        generations.stream()
            .filter(
                each -> each.eligible() && LayoutFile.liveBytes(each.files()) * 2 < goal.target())
            .toList();
    if (!fresh.isEmpty() || scraps.size() > 1) {
      take(scraps, fresh, taken);
    }

    Set<String> complete = SeparatedGenerations.complete(generations, files, goal);
    List<Generation> open =
        generations.stream()
            .filter(each -> each.eligible() && !taken.contains(each.id()))
            .filter(each -> !complete.contains(each.id()))
            .toList();
    long freshRows = LayoutFile.liveRows(fresh);
    long limit = largestToMerge(open, freshRows);
    List<Generation> merging = open.stream().filter(each -> each.rows() <= limit).toList();
    List<LayoutFile> merged = new ArrayList<>();
    take(merging, merged, taken);
    if (freshRows <= limit || LayoutFile.liveRows(merged) <= freshRows * FREE_RIDE) {
      fresh.addAll(merged);
      merged.clear();
    }

    List<Rewrite> rewrites = new ArrayList<>();
    Stream.of(fresh, merged)
        .filter(group -> !group.isEmpty())
        .forEach(group -> rewrites.add(Rewrite.newGeneration(group)));
    generations.stream()
        .filter(each -> !taken.contains(each.id()))
        .forEach(each -> rewrites.addAll(BoxRepairs.plan(each, goal.target())));
    return rewrites;
  }

  /** The files, with those of these ids as if they had never been clustered. */
  public static List<LayoutFile> loosened(List<LayoutFile> files, Set<String> ids) {
    return files.stream()
        .map(
            file ->
                ids.contains(file.id())
                    ? new LayoutFile(
                        file.id(),
                        file.bytes(),
                        file.rows(),
                        file.deletedRows(),
                        null,
                        file.statistics(),
                        file.eligible())
                    : file)
        .toList();
  }

  private static boolean isLoose(LayoutFile file, ClusteringGoal goal, boolean full) {
    Placement placement = file.placement();
    if (!file.eligible() || placement == null) {
      return file.eligible();
    }
    boolean poor =
        file.isSmall(goal.target())
            || file.hasManyDeletedRows()
            || placement.sizedFor() == Placement.ROUGH;
    return !placement.keys().equals(goal.keysId()) && (full || poor);
  }

  private static void take(List<Generation> generations, List<LayoutFile> into, Set<String> taken) {
    for (Generation generation : generations) {
      into.addAll(generation.files());
      taken.add(generation.id());
    }
  }

  /** The size in rows up to which generations merge now, or -1. */
  private static long largestToMerge(List<Generation> generations, long freshRows) {
    long[] sizes =
        LongStream.concat(
                generations.stream().mapToLong(Generation::rows), LongStream.of(freshRows))
            .filter(rows -> rows > 0)
            .sorted()
            .toArray();
    long limit = -1;
    long total = 0;
    for (long size : sizes) {
      total += size;
      if (total >= size * FAN_IN || total <= freshRows * FREE_RIDE) {
        limit = size;
      }
    }
    return limit;
  }
}
