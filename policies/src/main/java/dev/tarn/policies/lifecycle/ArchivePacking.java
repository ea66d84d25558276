package dev.tarn.policies.lifecycle;

import dev.tarn.model.types.ValueOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides which files' cold rows share an archived file. */
public final class ArchivePacking {
  /**
   * A file to pack.
   *
   * @param bytes about what its cold rows take
   * @param oldest its least time; null if unknown
   */
  public record Piece<F>(F file, long bytes, @Nullable Object oldest) {}

  /** Rewriting a file this small costs less than keeping it. */
  private static final long SCRAP_BYTES = 1 << 20;

  private ArchivePacking() {}

  /**
   * Groups of about the target size, each of neighbours in time. A small archived file is packed
   * again only together with at least half as much new data, so that a row that is archived day by
   * day is rewritten a logarithmic number of times.
   */
  public static <F> List<List<F>> groups(
      List<Piece<F>> cold, List<Piece<F>> archived, long target) {
    if (cold.isEmpty()) {
      return List.of();
    }
    List<Piece<F>> pieces = new ArrayList<>(cold);
    long bytes = cold.stream().mapToLong(Piece::bytes).sum();
    List<Piece<F>> smallestFirst = new ArrayList<>(archived);
    smallestFirst.sort(Comparator.comparingLong(Piece::bytes));
    for (Piece<F> small : smallestFirst) {
      if (small.bytes() > Math.max(2 * bytes, SCRAP_BYTES) || bytes + small.bytes() > target) {
        break;
      }
      pieces.add(small);
      bytes += small.bytes();
    }
    pieces.sort(Comparator.comparing(Piece::oldest, Comparator.nullsFirst(ValueOrder::compare)));
    List<List<F>> groups = new ArrayList<>();
    long filled = 0;
    for (Piece<F> piece : pieces) {
      if (groups.isEmpty() || filled + piece.bytes() > target) {
        groups.add(new ArrayList<>());
        filled = 0;
      }
      groups.get(groups.size() - 1).add(piece.file());
      filled += piece.bytes();
    }
    return groups;
  }
}
