package dev.tarn.policies.keys;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.Statistics;
import dev.tarn.policies.layout.LayoutFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/**
 * The queries that a layout should serve, oldest first.
 *
 * @param settling whether one shape of query has just given way to another, and may yet come back
 */
public record Workload(List<PastQuery> queries, boolean settling) {
  /** Fewer queries than this say nothing about the next ones. */
  public static final int FEWEST_QUERIES = 8;

  /**
   * A shape is over after this many other queries, or a fifth of its own number if that is more.
   */
  private static final int SHORTEST_SILENCE = 12;

  private static final int HISTORY_PER_SILENCE = 5;
  private static final int MOST_REPLAYED = 200;

  /**
   * Leaves out the shapes that have stopped. Once a shape has stopped and come back, the workload
   * is known to alternate, and no shape counts as over before two such cycles have passed without
   * it.
   */
  public static Workload of(List<PastQuery> history) {
    Map<Set<ColumnPath>, Shape> shapes = new HashMap<>();
    for (int i = 0; i < history.size(); i++) {
      shapes.computeIfAbsent(history.get(i).columns(), columns -> new Shape()).seenAt(i);
    }
    int cycle = shapes.values().stream().mapToInt(shape -> shape.longestCycle).max().orElse(0);
    shapes
        .values()
        .removeIf(
            shape -> history.size() - 1 - shape.last >= Math.max(shape.patience(), 2 * cycle));
    boolean settling =
        cycle == 0
            && shapes.values().stream()
                .filter(shape -> shape.count >= FEWEST_QUERIES)
                .anyMatch(
                    old ->
                        shapes.values().stream()
                            .anyMatch(
                                next -> next.first > old.last && next.count * 2 >= FEWEST_QUERIES));
    return new Workload(
        history.stream().filter(query -> shapes.containsKey(query.columns())).toList(), settling);
  }

  /** Where in the history the queries of one shape stand. */
  private static final class Shape {
    private int count;
    private int first;
    private int last;
    private int runStart;
    private int longestGap;
    private int longestCycle;

    void seenAt(int position) {
      int gap = position - last - 1;
      if (count == 0) {
        first = position;
        runStart = position;
      } else {
        if (count >= FEWEST_QUERIES && gap >= patience()) {
          longestCycle = Math.max(longestCycle, position - runStart);
          runStart = position;
        }
        longestGap = Math.max(longestGap, gap);
      }
      last = position;
      count++;
    }

    int patience() {
      return Math.max(Math.max(SHORTEST_SILENCE, count / HISTORY_PER_SILENCE), 3 * longestGap);
    }
  }

  public int size() {
    return queries.size();
  }

  /** The queries that read this version of the table or a later one. */
  public Workload since(long version) {
    return new Workload(
        queries.stream().filter(query -> query.version() >= version).toList(), settling);
  }

  /** The filtered columns, the most used first. */
  public List<ColumnPath> columns() {
    Map<ColumnPath, Integer> uses = new TreeMap<>(Comparator.comparing(ColumnPath::toString));
    queries.forEach(
        query -> query.columns().forEach(column -> uses.merge(column, 1, Integer::sum)));
    return uses.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** How many times the queries together read a file with these statistics. */
  public ToDoubleFunction<Statistics> reader() {
    List<PastQuery> drawn = new ArrayList<>(queries);
    // Every nth query could fall in step with a cycle of shapes.
    Collections.shuffle(drawn, new Random(0));
    List<PastQuery> replayed = drawn.subList(0, Math.min(drawn.size(), MOST_REPLAYED));
    return file -> {
      double reads = 0;
      for (PastQuery query : replayed) {
        reads += query.reads(file);
      }
      return reads * queries.size() / Math.max(1, replayed.size());
    };
  }

  /** The share of these files' bytes that an average query reads. */
  public double shareOf(List<LayoutFile> files) {
    ToDoubleFunction<Statistics> reader = reader();
    double read =
        files.stream()
            .mapToDouble(file -> reader.applyAsDouble(file.statistics()) * file.bytes())
            .sum();
    return read
        / Math.max(1, size())
        / Math.max(1, files.stream().mapToLong(LayoutFile::bytes).sum());
  }
}
