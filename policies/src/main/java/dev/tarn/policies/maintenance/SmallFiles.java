package dev.tarn.policies.maintenance;

import dev.tarn.policies.layout.CompactionPlanner;
import dev.tarn.policies.layout.LayoutFile;
import dev.tarn.policies.layout.Rewrite;
import java.util.List;
import java.util.function.Predicate;

/**
 * Whether merging a table's small files pays. A file that is merged away spares each query that
 * would open it, and spares the log as much as one query would.
 *
 * @param partitions the files that may be merged, by partition
 * @param tableFiles how many files the table has
 * @param usage the table's scans in the past {@link Estimate#HORIZON}
 */
public record SmallFiles(
    List<List<LayoutFile>> partitions, int tableFiles, long target, QueryCost usage) {
  /** Fewer are not worth a commit, unless the table is known to gather small files. */
  public static final int FEWEST_FILES = 5;

  /** The groups of files that should each become one file. */
  public List<Rewrite> plan() {
    return plan(file -> gain(file) >= file.liveBytes());
  }

  /** How many files an OPTIMIZE would merge with others, whether or not it pays. */
  public int mergeable() {
    return plan(file -> true).stream()
        .mapToInt(rewrite -> rewrite.files().size())
        .filter(files -> files > 1)
        .sum();
  }

  private List<Rewrite> plan(Predicate<LayoutFile> pays) {
    return partitions.stream()
        .flatMap(
            files -> CompactionPlanner.plan(files.stream().filter(pays).toList(), target).stream())
        .toList();
  }

  private double gain(LayoutFile file) {
    long deleted = file.bytes() - file.liveBytes();
    long overhead = file.liveBytes() * 2 < target ? QueryCost.FILE_OVERHEAD_BYTES : 0;
    return (overhead + deleted) * opens();
  }

  /** How often an average file will be opened. */
  private double opens() {
    return 1 + usage.queries() * Math.min(1, usage.files() / Math.max(1, tableFiles));
  }

  /**
   * Judges the plan.
   *
   * @param compactedBefore whether the table has needed this before
   */
  public Evaluation evaluate(boolean compactedBefore) {
    List<Rewrite> paying = plan();
    List<Rewrite> plan = paying.isEmpty() ? plan(file -> true) : paying;
    List<LayoutFile> inputs = plan.stream().flatMap(rewrite -> rewrite.files().stream()).toList();
    long bytes = LayoutFile.liveBytes(inputs);
    long deleted = inputs.stream().mapToLong(LayoutFile::bytes).sum() - bytes;
    double savedPerPass =
        (double) (inputs.size() - plan.size()) * QueryCost.FILE_OVERHEAD_BYTES + deleted;
    double opened = Math.min(1, usage.files() / Math.max(1, tableFiles));
    Estimate estimate =
        new Estimate(
            bytes,
            Math.round(savedPerPass * opens()),
            remainder(savedPerPass * opened, usage.work()),
            remainder(deleted * opened, usage.bytes()));
    String work =
        "%s of %s in all would become %s, at a target of %s. With %s in %d days, that saves as much as reading %s."
            .formatted(
                Amounts.count(inputs.size(), "file"),
                Amounts.bytes(bytes),
                Amounts.count(plan.size(), "file"),
                Amounts.bytes(target),
                Amounts.count(usage.queries(), "scan"),
                Estimate.HORIZON.toDays(),
                Amounts.bytes(estimate.benefitBytes()));
    Evaluation evaluation;
    if (inputs.isEmpty()) {
      evaluation = nothingToMerge();
    } else if (inputs.size() < FEWEST_FILES && deleted < target / 2 && !compactedBefore) {
      evaluation =
          Evaluation.skip(
              inputs.size() == tableFiles ? "TABLE_TOO_SMALL" : "TOO_FEW_SMALL_FILES",
              "Only %s of %s in all could be merged; compaction starts at %d."
                  .formatted(
                      Amounts.count(inputs.size(), "file"), Amounts.bytes(bytes), FEWEST_FILES));
    } else if (paying.isEmpty() || estimate.netBytes() < 0) {
      evaluation =
          Evaluation.skip(usage.queries() == 0 ? "TOO_FEW_QUERIES" : "BENEFIT_BELOW_COST", work);
    } else {
      evaluation =
          Evaluation.run(
              inputs.size() > plan.size() ? "SMALL_FILES" : "DELETED_ROWS", work, estimate);
    }
    return evaluation
        .withEstimate(estimate)
        .withFigure("table_files", tableFiles)
        .withFigure("files_to_merge", inputs.size())
        .withFigure("files_after", tableFiles - inputs.size() + plan.size())
        .withFigure("target_file_bytes", target)
        .withFigure("recent_scans", usage.queries());
  }

  private Evaluation nothingToMerge() {
    return tableFiles <= 1
        ? Evaluation.skip(
            "TABLE_TOO_SMALL", "The table has %s.".formatted(Amounts.count(tableFiles, "file")))
        : Evaluation.skip(
            "NO_SMALL_FILES",
            "Of %s, no two below half the target of %s can be merged."
                .formatted(Amounts.count(tableFiles, "file"), Amounts.bytes(target)));
  }

  private static double remainder(double saved, double cost) {
    return cost > 0 ? Math.max(0, 1 - saved / cost) : 1;
  }
}
