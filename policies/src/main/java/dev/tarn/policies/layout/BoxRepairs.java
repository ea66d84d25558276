package dev.tarn.policies.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Within one generation: splits full boxes, merges small neighbours and drops deleted rows. */
final class BoxRepairs {
  private final Generation generation;
  private final long target;
  private final List<Rewrite> rewrites = new ArrayList<>();

  private BoxRepairs(Generation generation, long target) {
    this.generation = generation;
    this.target = target;
  }

  static List<Rewrite> plan(Generation generation, long target) {
    BoxRepairs repairs = new BoxRepairs(generation, target);
    Map<String, List<LayoutFile>> rough = new TreeMap<>();
    List<LayoutFile> finished = new ArrayList<>();
    for (LayoutFile file : generation.files()) {
      if (file.sizedFor() != Placement.ROUGH) {
        finished.add(file);
      } else if (file.eligible()) {
        rough.computeIfAbsent(file.box(), box -> new ArrayList<>()).add(file);
      }
    }
    rough.forEach((box, files) -> repairs.add(Rewrite.Kind.CLUSTER, files, box));
    if (rough.isEmpty()) {
      repairs.visit(finished, "");
    }
    return repairs.rewrites;
  }

  private void visit(List<LayoutFile> under, String box) {
    if (under.isEmpty()) {
      return;
    }
    if (under.size() > 1
        && under.stream().allMatch(file -> file.eligible() && file.isSmall(target))
        && under.stream().anyMatch(this::mayBeResized)) {
      add(Rewrite.Kind.RESIZE, under, box);
      return;
    }
    for (LayoutFile file : under) {
      if (file.box().length() == box.length() && file.eligible()) {
        boolean full = file.liveBytes() > target * 2 && file.liveRows() > 1 && mayBeResized(file);
        if (full || file.hasManyDeletedRows()) {
          add(Rewrite.Kind.RESIZE, List.of(file), box);
        }
      }
    }
    visit(Generation.side(under, box.length(), '0'), box + "0");
    visit(Generation.side(under, box.length(), '1'), box + "1");
  }

  /** A size stays final while the target only doubles or halves, as the default does. */
  private boolean mayBeResized(LayoutFile file) {
    return file.sizedFor() * 2 < target
        || file.sizedFor() > target * 2
        || file.hasManyDeletedRows();
  }

  private void add(Rewrite.Kind kind, List<LayoutFile> files, String box) {
    rewrites.add(new Rewrite(kind, files, generation.id(), box));
  }
}
