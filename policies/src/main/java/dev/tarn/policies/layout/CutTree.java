package dev.tarn.policies.layout;

import java.util.ArrayList;
import java.util.List;

/**
 * Cuts the key space into boxes. Every row falls in exactly one box, whatever its values. A box is
 * named by its path from the root: {@code 0} for each turn left and {@code 1} for each turn right.
 */
public sealed interface CutTree {
  CutTree BOX = new Box();

  /** A leaf, whose rows make one file. */
  final class Box implements CutTree {
    private Box() {}
  }

  /** A node with two sides. */
  sealed interface Fork extends CutTree {
    CutTree left();

    CutTree right();
  }

  /** Divides rows by the value of one key. */
  record Cut(Boundary boundary, CutTree left, CutTree right) implements Fork {}

  /** Divides rows by chance, where too many of them agree on every key. */
  record Spread(double leftShare, CutTree left, CutTree right) implements Fork {}

  /** The paths of the boxes, from left to right. */
  default List<String> boxes() {
    List<String> paths = new ArrayList<>();
    collect(this, "", paths);
    return paths;
  }

  private static void collect(CutTree node, String path, List<String> paths) {
    if (node instanceof Fork fork) {
      collect(fork.left(), path + "0", paths);
      collect(fork.right(), path + "1", paths);
    } else {
      paths.add(path);
    }
  }
}
