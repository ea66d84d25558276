package dev.tarn.policies.layout;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.ColumnRange;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the generations that no merge would improve. In a table that is separated by date, a day's
 * rows get the same files whether they are clustered alone or with other days.
 */
final class SeparatedGenerations {
  private static final int LEAST_VALUES_AS_EVIDENCE = 4;
  private static final double SEPARATED_SHARE = 0.8;

  private SeparatedGenerations() {}

  /** The ids of those that are separated, and share no value with any other file. */
  static Set<String> complete(
      List<Generation> generations, List<LayoutFile> files, ClusteringGoal goal) {
    Set<String> complete = new HashSet<>();
    ColumnPath key = separatedKey(generations, goal);
    if (key == null) {
      return complete;
    }
    List<ColumnRange> covered =
        new ArrayList<>(
            generations.stream().map(each -> KeyRanges.enclosing(each.files(), key)).toList());
    files.stream()
        .filter(file -> file.placement() == null)
        .forEach(file -> covered.add(file.statistics().range(key)));
    for (int i = 0; i < generations.size(); i++) {
      ColumnRange own = covered.get(i);
      boolean alone = covered.stream().filter(other -> KeyRanges.overlap(own, other)).count() == 1;
      if (alone && isSeparated(generations.get(i), key)) {
        complete.add(generations.get(i).id());
      }
    }
    return complete;
  }

  /**
   * Whether a sizeable generation has shown that no key is worth separating by. A part of a table
   * is a biased sample: a merge that gathers only the busiest days finds that each fills a file.
   */
  static boolean hasPrecedentAgainst(Rewrite part, List<LayoutFile> table, ClusteringGoal goal) {
    Set<String> rewritten = part.files().stream().map(LayoutFile::id).collect(Collectors.toSet());
    List<LayoutFile> others =
        table.stream().filter(file -> !rewritten.contains(file.id())).toList();
    List<Generation> generations = Generation.of(others, goal.keysId());
    if (generations.isEmpty()) {
      return false;
    }
    Generation largest = generations.get(generations.size() - 1);
    return !largest.id().equals(part.generation())
        && largest.files().size() >= LEAST_VALUES_AS_EVIDENCE
        && largest.rows() * 4 >= LayoutFile.liveRows(part.files())
        && goal.keys().stream().noneMatch(key -> isSeparated(largest, key));
  }

  private static @Nullable ColumnPath separatedKey(
      List<Generation> generations, ClusteringGoal goal) {
    if (!goal.preferences().separated().isEmpty()) {
      return goal.keys().get(goal.preferences().separated().get(0));
    }
    if (generations.isEmpty() || !goal.preferences().detectSeparated()) {
      return null;
    }
    Generation largest = generations.get(generations.size() - 1);
    for (ColumnPath key : goal.keys()) {
      long values = oneValued(largest, key).distinct().count();
      if (values >= LEAST_VALUES_AS_EVIDENCE && isSeparated(largest, key)) {
        return key;
      }
    }
    return null;
  }

  private static boolean isSeparated(Generation generation, ColumnPath key) {
    return oneValued(generation, key).count() >= generation.files().size() * SEPARATED_SHARE;
  }

  private static Stream<ColumnRange> oneValued(Generation generation, ColumnPath key) {
    return generation.files().stream()
        .map(file -> file.statistics().range(key))
        .filter(KeyRanges::isOneValue);
  }
}
