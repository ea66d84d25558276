package dev.tarn.policies.layout;

import java.util.ArrayList;
import java.util.List;

/** Plans plain compaction, for a table without keys or for one partition. */
public final class CompactionPlanner {
  private CompactionPlanner() {}

  /**
   * Packs small files, and those with many deleted rows, with the ones next to them in the list.
   */
  public static List<Rewrite> plan(List<LayoutFile> files, long target) {
    List<LayoutFile> wanting =
        files.stream()
            .filter(file -> file.eligible() && (file.isSmall(target) || file.hasManyDeletedRows()))
            .toList();
    return pack(wanting, target).stream()
        .filter(bin -> bin.size() > 1 || bin.get(0).hasManyDeletedRows())
        .map(Rewrite::compact)
        .toList();
  }

  /** Rewrites every one of the files. Clustered ones stay apart, to keep their boxes. */
  public static List<Rewrite> everyFile(List<LayoutFile> files, long target) {
    List<List<LayoutFile>> bins =
        pack(files.stream().filter(file -> file.placement() == null).toList(), target);
    files.stream().filter(file -> file.placement() != null).map(List::of).forEach(bins::add);
    return bins.stream().map(Rewrite::compact).toList();
  }

  static List<List<LayoutFile>> pack(List<LayoutFile> files, long limit) {
    List<List<LayoutFile>> bins = new ArrayList<>();
    long filled = 0;
    for (LayoutFile file : files) {
      if (bins.isEmpty() || filled + file.liveBytes() > limit) {
        bins.add(new ArrayList<>());
        filled = 0;
      }
      bins.get(bins.size() - 1).add(file);
      filled += file.liveBytes();
    }
    return bins;
  }
}
