package dev.tarn.benchmarks;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** One case's measurements against their goals, as rows of a Markdown table. */
final class Scorecard {
  static final String HEADER = "| Case | Measure | Value | Goal | Met |\n|---|---|--:|---|---|\n";

  private final String name;
  private final StringBuilder rows = new StringBuilder();
  private final List<String> misses = new ArrayList<>();

  Scorecard(String name) {
    this.name = name;
  }

  void note(String measure, double value) {
    add(measure, value, "", "");
  }

  void atMost(String measure, double value, double goal) {
    judge(measure, value, "at most " + text(goal), value <= goal);
  }

  void atLeast(String measure, double value, double goal) {
    judge(measure, value, "at least " + text(goal), value >= goal);
  }

  private void judge(String measure, double value, String goal, boolean met) {
    add(measure, value, goal, met ? "yes" : "NO");
    if (!met) {
      misses.add(measure + " is " + text(value) + ", not " + goal);
    }
  }

  private void add(String measure, double value, String goal, String met) {
    rows.append("| ")
        .append(String.join(" | ", name, measure, text(value), goal, met))
        .append(" |\n");
  }

  private static String text(double value) {
    return BigDecimal.valueOf(value)
        .setScale(2, RoundingMode.HALF_UP)
        .stripTrailingZeros()
        .toPlainString();
  }

  String rows() {
    return rows.toString();
  }

  List<String> misses() {
    return misses;
  }
}
