package dev.tarn.operations.load;

import dev.tarn.model.errors.TarnException;
import dev.tarn.operations.load.CsvLines.Line;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The first records of a CSV file, as one delimiter splits them.
 *
 * @param failure what ended the reading early, which may only mean that the delimiter is wrong
 */
record CsvHead(String delimiter, List<Line> lines, @Nullable TarnException failure) {
  private static final int LINES = 200;
  private static final List<String> DELIMITERS = List.of(",", ";", "\t", "|");

  /** Splits by the option's delimiter, or else by the one that makes a table start soonest. */
  static CsvHead of(SourceFile file, ReadOptions options) {
    String given = options.text(ReadOption.DELIMITER);
    if (given != null) {
      return read(file, given.replace("\\t", "\t"), options);
    }
    List<CsvHead> heads = DELIMITERS.stream().map(each -> read(file, each, options)).toList();
    boolean titles = mayHaveTitle(options);
    return heads.stream()
        .filter(head -> head.width() > 1 && head.agreement() > 0.5)
        .filter(head -> titles || head.records().get(0).cells().size() == head.width())
        .min(
            Comparator.comparing(CsvHead::firstFullLine)
                .thenComparing(head -> -head.agreement())
                // Where commas and another delimiter both fit, the commas are part of the values.
                .thenComparing(head -> head.delimiter.equals(","))
                .thenComparing(head -> -head.width()))
        .orElseGet(() -> Collections.max(heads, Comparator.comparing(CsvHead::firstWidth)));
  }

  static boolean mayHaveTitle(ReadOptions options) {
    return !options.has(ReadOption.SKIP_ROWS) && options.flag(ReadOption.HEADER, true);
  }

  /** The lines that are not blank. */
  List<Line> records() {
    return lines.stream().filter(line -> !line.isBlank()).toList();
  }

  /** The most common number of fields; of several, the greatest. */
  int width() {
    return records().stream()
        .collect(Collectors.groupingBy(line -> line.cells().size(), Collectors.counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  private double agreement() {
    int width = width();
    List<Line> records = records();
    return (double) records.stream().filter(line -> line.cells().size() == width).count()
        / records.size();
  }

  private long firstFullLine() {
    int width = width();
    return records().stream()
        .filter(line -> line.cells().size() == width)
        .findFirst()
        .orElseThrow()
        .number();
  }

  private int firstWidth() {
    return records().isEmpty() ? 0 : records().get(0).cells().size();
  }

  private static CsvHead read(SourceFile file, String delimiter, ReadOptions options) {
    List<Line> lines = new ArrayList<>();
    try (CsvLines reader = new CsvLines(file, delimiter, options)) {
      int records = 0;
      for (Line line = reader.next(); line != null && records < LINES; line = reader.next()) {
        if (!line.isBlank() || lines.size() < LINES) {
          lines.add(line);
        }
        records += line.isBlank() ? 0 : 1;
      }
      return new CsvHead(delimiter, lines, null);
    } catch (TarnException e) {
      return new CsvHead(delimiter, lines, e);
    }
  }
}
