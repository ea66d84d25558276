package dev.tarn.policies.keys;

import dev.tarn.model.predicates.Statistics;
import dev.tarn.policies.layout.ClusteringGoal;
import dev.tarn.policies.layout.LayoutFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The files that it pays to cut anew, together, by a layout.
 *
 * @param savedBytes what the workload would then have been spared
 */
public record Reclustering(List<LayoutFile> files, long savedBytes) {
  public static final Reclustering NONE = new Reclustering(List.of(), 0);

  /** A rewrite must leave at most this of the reading, so that a sample's error starts none. */
  private static final double CLEAR_GAIN = 0.75;

  /** Files that gain, but less than they cost, come along while they add at most this share. */
  private static final double FREE_RIDE = 0.5;

  /** Files that are rewritten together or not at all: one loose file, or one generation. */
  private record Unit(List<LayoutFile> files, boolean clustered, double read) {
    long bytes() {
      return LayoutFile.liveBytes(files);
    }
  }

  public long bytes() {
    return LayoutFile.liveBytes(files);
  }

  /**
   * Takes the workload to go on for as long as it has run. Starting from all files that it reads,
   * it drops those that gain too little, until all that remain gain from being cut together.
   *
   * @param goal files that are clustered by its keys move only as whole generations
   * @param sample asked for only if some rewrite may pay
   */
  public static Reclustering plan(
      List<LayoutFile> table,
      ClusteringGoal goal,
      Workload workload,
      Supplier<TableSample> sample) {
    List<Unit> units = units(table, goal, workload);
    if (!mayPay(units)) {
      return NONE;
    }
    TableSample drawn = sample.get();
    while (mayPay(units)) {
      List<LayoutFile> files = units.stream().flatMap(unit -> unit.files().stream()).toList();
      ToDoubleFunction<LayoutFile> after = readsAfter(drawn.within(files), goal, workload);
      IdentityHashMap<Unit, Double> gains = new IdentityHashMap<>();
      units.forEach(
          unit ->
              gains.put(
                  unit,
                  unit.read()
                      - unit.files().stream()
                          .mapToDouble(file -> after.applyAsDouble(file) * file.liveBytes())
                          .sum()));
      List<Unit> kept = worthwhile(units, unit -> gains.getOrDefault(unit, 0.0));
      if (kept.size() == units.size()) {
        return new Reclustering(
            files, Math.round(gains.values().stream().mapToDouble(Double::doubleValue).sum()));
      }
      units = kept;
    }
    return NONE;
  }

  private static List<Unit> units(List<LayoutFile> table, ClusteringGoal goal, Workload workload) {
    ToDoubleFunction<Statistics> reader = workload.reader();
    Map<String, List<LayoutFile>> groups = new LinkedHashMap<>();
    for (LayoutFile file : table) {
      String group =
          goal.places(file) ? Objects.requireNonNull(file.placement()).generation() : file.id();
      groups.computeIfAbsent(group, unused -> new ArrayList<>()).add(file);
    }
    return groups.values().stream()
        .map(
            files ->
                new Unit(
                    files,
                    goal.places(files.get(0)),
                    files.stream()
                        .mapToDouble(file -> reader.applyAsDouble(file.statistics()) * file.bytes())
                        .sum()))
        .filter(unit -> unit.read() > 0)
        .toList();
  }

  /** One generation alone would be cut as it is. */
  private static boolean mayPay(List<Unit> units) {
    return units.stream().anyMatch(unit -> unit.read() > unit.bytes())
        && (units.size() > 1 || !units.get(0).clustered());
  }

  private static List<Unit> worthwhile(List<Unit> units, ToDoubleFunction<Unit> gain) {
    List<Unit> gaining =
        units.stream()
            .filter(unit -> gain.applyAsDouble(unit) > unit.read() * (1 - CLEAR_GAIN))
            .toList();
    List<Unit> paying =
        gaining.stream().filter(unit -> gain.applyAsDouble(unit) > unit.bytes()).toList();
    long all = gaining.stream().mapToLong(Unit::bytes).sum();
    boolean affordable =
        all <= paying.stream().mapToLong(Unit::bytes).sum() * (1 + FREE_RIDE)
            && gaining.stream().mapToDouble(gain).sum() > all;
    return affordable ? gaining : paying;
  }

  /** How often a file's rows would be read. A file that the sample missed is taken for average. */
  private static ToDoubleFunction<LayoutFile> readsAfter(
      TableSample sample, ClusteringGoal goal, Workload workload) {
    if (sample.rows().isEmpty()) {
      return file -> workload.size();
    }
    double[] reads =
        new Replay(sample, workload, goal.target())
            .readsOfRows(new Layout(goal.keys(), goal.preferences()));
    Map<String, Double> byFile =
        IntStream.range(0, reads.length)
            .boxed()
            .collect(
                Collectors.groupingBy(
                    row -> sample.rows().get(row).file(),
                    Collectors.averagingDouble(row -> reads[row])));
    double average = Arrays.stream(reads).average().orElseThrow();
    return file -> byFile.getOrDefault(file.id(), average);
  }
}
