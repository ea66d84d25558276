package dev.tarn.policies.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.types.ValueOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A table of keys held in memory, in which every row takes one byte, laid out by the real plans.
 */
final class SimulatedTable {
  private final Map<String, List<List<Object>>> rowsByFile = new HashMap<>();
  private final List<LayoutFile> files = new ArrayList<>();
  private final Random random = new Random(1);
  private ClusteringGoal goal;
  private int nextId;
  long appended;
  long rewritten;

  SimulatedTable(int keys, long target) {
    List<ColumnPath> columns = IntStream.range(0, keys).mapToObj(SimulatedTable::key).toList();
    goal = new ClusteringGoal(columns, "first", CutPreferences.even(keys), target);
  }

  static ColumnPath key(int position) {
    return ColumnPath.of("k" + position);
  }

  void aimFor(String keysId, CutPreferences preferences, long target) {
    goal = new ClusteringGoal(goal.keys(), keysId, preferences, target);
  }

  List<LayoutFile> files() {
    return List.copyOf(files);
  }

  void append(List<List<Object>> rows) {
    appended += rows.size();
    add(rows, null);
  }

  /** Appends as a write does that routes its rows by the largest generation's tree. */
  void appendClustered(List<List<Object>> rows) {
    appended += rows.size();
    List<Generation> generations = Generation.of(files, goal.keysId());
    CutTree guide = generations.get(generations.size() - 1).tree(goal.keys());
    CutTree tree = TreeBuilder.following(guide, sample(rows), goal.preferences(), goal.target());
    write(Rewrite.newGeneration(List.of()), tree, rows);
  }

  /** Marks this share of each chosen file's rows as deleted. */
  void delete(java.util.function.Predicate<LayoutFile> chosen, double share) {
    files.replaceAll(
        file -> {
          if (!chosen.test(file)) {
            return file;
          }
          List<List<Object>> rows = rowsByFile.get(file.id());
          Collections.shuffle(rows, random);
          int gone = (int) (rows.size() * share);
          rows.subList(0, gone).clear();
          return new LayoutFile(
              file.id(),
              file.bytes(),
              file.rows(),
              gone,
              file.placement(),
              file.statistics(),
              true);
        });
  }

  /** Returns the bytes that it rewrote. */
  long optimize(boolean full) {
    long before = rewritten;
    for (int round = 0; ; round++) {
      List<Rewrite> plan = ClusteringPlanner.plan(files, goal, full);
      if (plan.isEmpty()) {
        return rewritten - before;
      }
      assertThat(round).as("rounds").isLessThan(4);
      plan.forEach(this::carryOut);
    }
  }

  private void carryOut(Rewrite rewrite) {
    CutPreferences preferences = goal.preferencesFor(rewrite, files);
    List<List<Object>> rows = new ArrayList<>();
    rewrite.files().forEach(file -> rows.addAll(rowsByFile.remove(file.id())));
    files.removeAll(rewrite.files());
    rewritten += rows.size();
    write(rewrite, TreeBuilder.build(sample(rows), preferences, goal.target()), rows);
  }

  private KeySample sample(List<List<Object>> rows) {
    double share =
        (double) KeySample.rowsWanted(rows.size() / (double) goal.target()) / rows.size();
    List<List<Object>> drawn = rows.stream().filter(row -> random.nextDouble() < share).toList();
    return new KeySample(goal.keys().size(), drawn, rows.size());
  }

  private void write(Rewrite rewrite, CutTree tree, List<List<Object>> rows) {
    String generation = Objects.requireNonNullElse(rewrite.generation(), "g" + nextId++);
    route(tree, rows)
        .forEach(
            (box, inside) -> {
              long sizedFor = rewrite.sizedFor(inside.size(), goal.target());
              add(inside, new Placement(goal.keysId(), generation, rewrite.box() + box, sizedFor));
            });
  }

  static Map<String, List<List<Object>>> route(CutTree tree, List<List<Object>> rows) {
    Random chance = new Random(2);
    Map<String, List<List<Object>>> boxes = new TreeMap<>();
    for (List<Object> row : rows) {
      StringBuilder path = new StringBuilder();
      CutTree node = tree;
      while (node instanceof CutTree.Fork fork) {
        boolean left =
            fork instanceof CutTree.Cut cut
                ? cut.boundary().goesLeft(row.get(cut.boundary().key()))
                : chance.nextDouble() < ((CutTree.Spread) fork).leftShare();
        path.append(left ? '0' : '1');
        node = left ? fork.left() : fork.right();
      }
      boxes.computeIfAbsent(path.toString(), box -> new ArrayList<>()).add(row);
    }
    return boxes;
  }

  private void add(List<List<Object>> rows, Placement placement) {
    Map<ColumnPath, ColumnRange> ranges = new HashMap<>();
    for (int key = 0; key < goal.keys().size(); key++) {
      ranges.put(key(key), range(rows, key));
    }
    String id = "f" + nextId++;
    rowsByFile.put(id, new ArrayList<>(rows));
    files.add(new LayoutFile(id, rows.size(), rows.size(), 0, placement, ranges::get, true));
  }

  static ColumnRange range(List<List<Object>> rows, int key) {
    List<Object> values = rows.stream().map(row -> row.get(key)).filter(Objects::nonNull).toList();
    return new ColumnRange(
        values.stream().min(ValueOrder::compare).orElse(null),
        values.stream().max(ValueOrder::compare).orElse(null),
        values.size() < rows.size(),
        !values.isEmpty());
  }

  double shareRead(Predicate query) {
    List<LayoutFile> read =
        files.stream().filter(file -> query.mayMatch(file.statistics())).toList();
    return (double) LayoutFile.liveBytes(read) / LayoutFile.liveBytes(files);
  }

  double shareNearTarget() {
    long near =
        files.stream()
            .filter(file -> file.bytes() * 2 >= goal.target() && file.bytes() <= goal.target() * 2)
            .count();
    return (double) near / files.size();
  }
}
