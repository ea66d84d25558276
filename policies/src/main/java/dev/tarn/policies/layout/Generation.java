package dev.tarn.policies.layout;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.ColumnRange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The files that one tree cut, in the order of their boxes. Their boxes do not overlap. */
public record Generation(String id, List<LayoutFile> files) {
  /** The generations clustered by these keys, smallest first. */
  public static List<Generation> of(Collection<LayoutFile> files, String keys) {
    Map<String, List<LayoutFile>> byId = new TreeMap<>();
    for (LayoutFile file : files) {
      Placement placement = file.placement();
      if (placement != null && placement.keys().equals(keys)) {
        byId.computeIfAbsent(placement.generation(), id -> new ArrayList<>()).add(file);
      }
    }
    byId.values().forEach(members -> members.sort(Comparator.comparing(LayoutFile::box)));
    return byId.entrySet().stream()
        .map(entry -> Map.entry(LayoutFile.liveRows(entry.getValue()), entry))
        .sorted(Map.Entry.comparingByKey())
        .map(sized -> new Generation(sized.getValue().getKey(), sized.getValue().getValue()))
        .toList();
  }

  long rows() {
    return LayoutFile.liveRows(files);
  }

  boolean eligible() {
    return files.stream().allMatch(LayoutFile::eligible);
  }

  /** Recovers the tree from the files' paths and statistics, as far as they show its cuts. */
  public CutTree tree(List<ColumnPath> keys) {
    return tree(files, 0, keys);
  }

  private static CutTree tree(List<LayoutFile> under, int depth, List<ColumnPath> keys) {
    List<LayoutFile> left = side(under, depth, '0');
    List<LayoutFile> right = side(under, depth, '1');
    if (left.isEmpty() || right.isEmpty()) {
      List<LayoutFile> only = left.isEmpty() ? right : left;
      return only.isEmpty() ? CutTree.BOX : tree(only, depth + 1, keys);
    }
    for (int key = 0; key < keys.size(); key++) {
      ColumnRange below = KeyRanges.enclosing(left, keys.get(key));
      ColumnRange above = KeyRanges.enclosing(right, keys.get(key));
      if (!above.mayHaveNulls() && (!below.mayHaveValues() || KeyRanges.precedes(below, above))) {
        return new CutTree.Cut(
            new Boundary(key, below.max(), true),
            tree(left, depth + 1, keys),
            tree(right, depth + 1, keys));
      }
    }
    return CutTree.BOX;
  }

  /** The files whose paths take this turn at this depth. */
  static List<LayoutFile> side(List<LayoutFile> files, int depth, char turn) {
    return files.stream()
        .filter(file -> file.box().length() > depth && file.box().charAt(depth) == turn)
        .toList();
  }
}
