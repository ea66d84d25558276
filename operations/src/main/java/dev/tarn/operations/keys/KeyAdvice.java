package dev.tarn.operations.keys;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.storage.statistics.StatisticsColumns;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What a dry run found. It holds no values of rows.
 *
 * @param queries how many were replayed
 * @param presentRate the share of the bytes that they skip in the files as they are
 * @param options best first; one of them is the table's present layout
 */
public record KeyAdvice(
    Instant at, int queries, long tableBytes, double presentRate, List<Option> options) {
  /** Other keys are better if they leave at most this of what is read… */
  private static final double CLEAR_GAIN = 0.75;

  /** …and spare at least this share of the table. */
  private static final double LEAST_GAIN = 0.005;

  /**
   * One layout.
   *
   * @param cuts the value of {@link TableLayout#CUTS}; null for the usual cuts
   * @param pruningRate the share of the table's bytes that an average query skips
   * @param rewriteBytes what it takes to bring all files to it
   */
  public record Option(
      List<String> keys,
      @Nullable String cuts,
      double pruningRate,
      boolean current,
      long rewriteBytes) {
    List<ColumnPath> paths() {
      return StatisticsColumns.parse(String.join(",", keys));
    }

    /** Gives the table these keys, and with them these cuts. */
    public String statement(TableHandle table) {
      ObjectName name = table.catalogName();
      boolean partitioned = !table.table().latest().metadata().partitionColumns().isEmpty();
      return "ALTER TABLE %s %sCLUSTER BY (%s)"
          .formatted(
              new ColumnPath(List.of(name.parent().catalog(), name.parent().schema(), name.name())),
              partitioned ? "REPLACE PARTITIONED BY WITH " : "",
              String.join(", ", keys));
    }
  }

  public Option current() {
    return options.stream().filter(Option::current).findAny().orElseThrow();
  }

  /** The best layout, if it is clearly better than the present one. */
  public Optional<Option> better() {
    return allBetter().stream().findFirst();
  }

  List<Option> allBetter() {
    return options.stream()
        .filter(option -> isClearGain(1 - current().pruningRate(), 1 - option.pruningRate()))
        .toList();
  }

  static boolean isClearGain(double readBefore, double readAfter) {
    return readAfter <= readBefore * CLEAR_GAIN && readBefore - readAfter >= LEAST_GAIN;
  }

  /** After how many queries the option has saved as many bytes as it rewrites; empty if never. */
  public OptionalLong breakEvenQueries(Option option) {
    double saved = (option.pruningRate() - presentRate) * tableBytes;
    return option.rewriteBytes() > 0 && saved > 0
        ? OptionalLong.of((long) Math.ceil(option.rewriteBytes() / saved))
        : OptionalLong.empty();
  }
}
