package dev.tarn.policies.keys;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.policies.layout.CutPreferences;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the keys, and the share and order of their cuts, under which a workload reads least. */
public final class KeySearch {
  private static final int MOST_KEYS = 4;

  /** How many of the best sets of each size are tried with one more key. */
  private static final int BEAM = 3;

  /** A further key, or a departure from even cuts, must leave at most this of what was read. */
  private static final double WORTH_COMPLICATING = 0.95;

  private static final List<Double> WEIGHT_STEPS = List.of(2.0, 4.0, 16.0);
  private static final int TUNING_ROUNDS = 2;

  private final Replay replay;
  private final Function<List<ColumnPath>, CutPreferences> usualCuts;

  /** A layout, and the share of the table's bytes that an average query reads under it. */
  public record Candidate(Layout layout, double share) {}

  /**
   * @param usualCuts the cuts that the table would give to keys that a person names
   */
  public KeySearch(Replay replay, Function<List<ColumnPath>, CutPreferences> usualCuts) {
    this.replay = replay;
    this.usualCuts = usualCuts;
  }

  /** The best layouts of these columns, best first. No two have the same keys. */
  public List<Candidate> best(List<ColumnPath> columns, int count) {
    List<Candidate> found = new ArrayList<>();
    List<List<ColumnPath>> sets = columns.stream().map(List::of).toList();
    for (int size = 1; size <= MOST_KEYS && !sets.isEmpty(); size++) {
      List<Candidate> leaders =
          sets.stream()
              .map(this::even)
              .sorted(Comparator.comparingDouble(Candidate::share))
              .limit(size == 1 ? count : BEAM)
              .map(this::tuned)
              .toList();
      List<Candidate> kept =
          leaders.stream().filter(leader -> beatsItsParts(leader, found)).toList();
      found.addAll(kept);

      sets =
          kept.isEmpty()
              ? List.of()
              : extended(leaders.subList(0, Math.min(BEAM, leaders.size())), columns);
    }
    return found.stream()
        .sorted(Comparator.comparingDouble(Candidate::share))
        .limit(count)
        .toList();
  }

  private static boolean beatsItsParts(Candidate candidate, List<Candidate> smaller) {
    return smaller.stream()
        .filter(part -> candidate.layout().keys().containsAll(part.layout().keys()))
        .allMatch(part -> candidate.share() < part.share() * WORTH_COMPLICATING);
  }

  private static List<List<ColumnPath>> extended(
      List<Candidate> leaders, List<ColumnPath> columns) {
    Map<Set<ColumnPath>, List<ColumnPath>> sets = new LinkedHashMap<>();
    for (Candidate leader : leaders) {
      List<ColumnPath> keys = leader.layout().keys();
      for (ColumnPath column : columns) {
        if (!keys.contains(column)) {
          List<ColumnPath> more = Stream.concat(keys.stream(), Stream.of(column)).toList();
          sets.putIfAbsent(Set.copyOf(more), more);
        }
      }
    }
    return List.copyOf(sets.values());
  }

  private Candidate even(List<ColumnPath> keys) {
    return tried(keys, usualCuts.apply(keys));
  }

  private Candidate tried(List<ColumnPath> keys, CutPreferences cuts) {
    Layout layout = new Layout(keys, cuts);
    return new Candidate(layout, replay.share(layout));
  }

  /** Climbs from even cuts, one key at a time. An order of cuts that the table names is kept. */
  private Candidate tuned(Candidate usual) {
    List<ColumnPath> keys = usual.layout().keys();
    CutPreferences even = CutPreferences.even(keys.size());
    if (keys.size() == 1 || !usual.layout().cuts().equals(even)) {
      return usual;
    }
    Candidate best = tried(keys, even.withSeparated(List.of(), false));
    for (int round = 0; round < TUNING_ROUNDS; round++) {
      best =
          Stream.concat(
                  Stream.of(best),
                  neighbours(best.layout().cuts()).stream().map(cuts -> tried(keys, cuts)))
              .min(Comparator.comparingDouble(Candidate::share))
              .orElseThrow();
    }
    return best.share() < usual.share() * WORTH_COMPLICATING ? best : usual;
  }

  private static List<CutPreferences> neighbours(CutPreferences cuts) {
    List<CutPreferences> neighbours = new ArrayList<>();
    for (int key = 0; key < cuts.weights().size(); key++) {
      for (double step : cuts.separated().contains(key) ? List.<Double>of() : WEIGHT_STEPS) {
        List<Double> weights = new ArrayList<>(cuts.weights());
        weights.set(key, weights.get(key) * step);
        neighbours.add(new CutPreferences(weights, cuts.separated(), false));
      }
      if (cuts.separated().isEmpty() && cuts.weights().get(key) == 1) {
        neighbours.add(cuts.withSeparated(List.of(key), false));
      }
    }
    return neighbours;
  }
}
