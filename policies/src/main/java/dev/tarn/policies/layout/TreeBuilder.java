package dev.tarn.policies.layout;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Builds a cut tree whose boxes each hold about one file of rows. Each cut goes through the key on
 * which its node is widest, counted in rows and not in values, so skew and outliers do not matter.
 */
public final class TreeBuilder {
  /** Files: a node below this makes one file rather than two. */
  private static final double FULLEST_BOX = 1.5;

  /** Files: a cut should leave this much on each side. It is above a half to allow for chance. */
  private static final double THINNEST_SIDE = 0.6;

  private final KeySample sample;
  private final CutPreferences preferences;
  private final double fileRows;
  private final double boxRows;

  private TreeBuilder(
      KeySample sample, CutPreferences preferences, double rowsPerFile, double rowsPerBox) {
    this.sample = sample;
    this.preferences = preferences;
    this.fileRows = sample.scale(rowsPerFile);
    this.boxRows = sample.scale(rowsPerBox);
  }

  public static CutTree build(KeySample sample, CutPreferences preferences, double rowsPerFile) {
    return following(CutTree.BOX, sample, preferences, rowsPerFile);
  }

  /**
   * Keeps the cuts of an existing tree as far as they suit these rows: its boxes are merged where
   * the rows are few, and split where they are many.
   */
  public static CutTree following(
      CutTree guide, KeySample sample, CutPreferences preferences, double rowsPerFile) {
    return new TreeBuilder(sample, preferences, rowsPerFile, rowsPerFile * FULLEST_BOX).root(guide);
  }

  /** Only the top of the tree, down to boxes of at most {@code rowsPerBox} rows. */
  public static CutTree top(
      KeySample sample, CutPreferences preferences, double rowsPerFile, double rowsPerBox) {
    double boxRows = Math.max(rowsPerBox, rowsPerFile * FULLEST_BOX);
    return new TreeBuilder(sample, preferences, rowsPerFile, boxRows).root(CutTree.BOX);
  }

  private CutTree root(CutTree guide) {
    return separateOrCut(IntStream.range(0, sample.size()).toArray(), guide);
  }

  private CutTree separateOrCut(int[] rows, CutTree guide) {
    return Separation.find(sample.keys(), rows, preferences, fileRows)
        .map(found -> separate(found, 0, found.groups(), rows, guide))
        .orElseGet(() -> cut(rows, guide));
  }

  private CutTree separate(Separation separation, int from, int to, int[] rows, CutTree guide) {
    if (boxRows > fileRows * FULLEST_BOX && rows.length <= boxRows) {
      return CutTree.BOX;
    }
    if (to - from == 1) {
      return separation.isOneValue(from) ? separateOrCut(rows, guide) : cut(rows, guide);
    }
    int middle = (from + to) >>> 1;
    Boundary boundary = separation.before(middle);
    return new CutTree.Cut(
        boundary,
        separate(separation, from, middle, side(rows, boundary, true), guide),
        separate(separation, middle, to, side(rows, boundary, false), guide));
  }

  private CutTree cut(int[] rows, CutTree guide) {
    if (rows.length <= boxRows) {
      return CutTree.BOX;
    }
    if (guide instanceof CutTree.Cut known) {
      int left = side(rows, known.boundary(), true).length;
      if (leavesEnough(left, rows.length)) {
        return fork(rows, known.boundary(), known.left(), known.right());
      }
      return cut(rows, left * 2 > rows.length ? known.left() : known.right());
    }
    long files = Math.max(2, Math.round(rows.length / fileRows));
    long leftFiles = files / 2;
    double wanted = rows.length * (double) leftFiles / files;
    Candidate sliver = null;
    for (RankedKey key : widestFirst(rows)) {
      Candidate candidate = nearest(key, rows, wanted);
      if (candidate != null && leavesEnough(candidate.left(), rows.length)) {
        return fork(rows, candidate.boundary(), CutTree.BOX, CutTree.BOX);
      }
      if (candidate != null && (sliver == null || candidate.miss() < sliver.miss())) {
        sliver = candidate;
      }
    }
    // One combination of values holds nearly all the rows. Peeling the rest off it costs a small
    // file, and leaves files that every lookup of another value skips.
    return sliver == null
        ? spread((long) Math.ceil(rows.length * FULLEST_BOX / boxRows - 0.5))
        : fork(rows, sliver.boundary(), CutTree.BOX, CutTree.BOX);
  }

  private CutTree fork(int[] rows, Boundary boundary, CutTree leftGuide, CutTree rightGuide) {
    return new CutTree.Cut(
        boundary,
        cut(side(rows, boundary, true), leftGuide),
        cut(side(rows, boundary, false), rightGuide));
  }

  private static CutTree spread(long boxes) {
    long left = boxes / 2;
    return left == 0
        ? CutTree.BOX
        : new CutTree.Spread((double) left / boxes, spread(left), spread(boxes - left));
  }

  private boolean leavesEnough(int left, int rows) {
    return Math.min(left, rows - left) >= fileRows * THINNEST_SIDE;
  }

  private List<RankedKey> widestFirst(int[] rows) {
    double[] widths =
        sample.keys().stream()
            .mapToDouble(key -> key.extent(rows) * preferences.weights().get(key.position()))
            .toArray();
    return sample.keys().stream()
        .sorted(Comparator.comparingDouble(key -> -widths[key.position()]))
        .toList();
  }

  private record Candidate(Boundary boundary, int left, double miss) {}

  /** The cut with closest to {@code wanted} rows on its left; null if the key has one value. */
  private static @Nullable Candidate nearest(RankedKey key, int[] rows, double wanted) {
    List<RankedKey.Run> runs = key.runs(rows);
    Candidate best = null;
    int left = 0;
    for (int i = 1; i < runs.size() && left < wanted; i++) {
      left += runs.get(i - 1).rows();
      double miss = Math.abs(left - wanted);
      if (best == null || miss < best.miss()) {
        best = new Candidate(key.between(runs.get(i - 1), runs.get(i)), left, miss);
      }
    }
    return best;
  }

  private int[] side(int[] rows, Boundary boundary, boolean left) {
    return sample.keys().get(boundary.key()).side(rows, boundary, left);
  }
}
