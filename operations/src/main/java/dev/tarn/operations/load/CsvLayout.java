package dev.tarn.operations.load;

import dev.tarn.model.names.Names;
import dev.tarn.operations.load.CsvLines.Line;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a CSV file's table is, and what its columns are called.
 *
 * @param names as in the header; empty for a column that has none
 * @param headerLine 0 if there is no header
 */
record CsvLayout(String delimiter, List<String> names, long headerLine) {
  private static final Pattern VALUE = Pattern.compile("[-+]?\\d[\\d.,:/ -]*|(?i)true|false");
  private static final Pattern REMARK = Pattern.compile("(?s)#.*|sep=.?");

  /** Null for a file that holds nothing. */
  static @Nullable CsvLayout of(SourceFile file, CsvHead head, ReadOptions options) {
    if (head.failure() != null) {
      throw head.failure();
    }
    List<Line> records = head.records();
    if (records.isEmpty()) {
      return null;
    }
    if (!options.flag(ReadOption.HEADER, true)) {
      int width = records.get(0).cells().size();
      return new CsvLayout(head.delimiter(), Collections.nCopies(width, ""), 0);
    }
    int titles = CsvHead.mayHaveTitle(options) ? countTitles(file, head) : 0;
    Line header = records.get(titles);
    if (!options.has(ReadOption.HEADER)) {
      checkHeader(file, header, records.subList(titles + 1, records.size()));
    }
    List<String> names = new ArrayList<>();
    for (String cell : header.cells()) {
      if (cell.contains("\0")) {
        throw CsvLines.wrongEncoding(file, header.number(), names.size());
      }
      String name = cell.strip();
      if (!name.isEmpty() && names.stream().anyMatch(name::equalsIgnoreCase)) {
        throw file.ambiguousLine(
            header.number(),
            (": two columns are called %s. Rename one, or name the columns with the option schema"
                    + " and set header => false, skipRows => %d.")
                .formatted(Names.quote(name), header.number()));
      }
      names.add(name);
    }
    return new CsvLayout(head.delimiter(), names, header.number());
  }

  String name(int position) {
    return names.get(position).isEmpty() ? "_c" + position : names.get(position);
  }

  boolean isData(Line line) {
    return line.number() > headerLine && !line.isBlank();
  }

  /** Fails unless the record has a field for each column. Empty ones at the end do not count. */
  void checkFields(SourceFile file, Line line) {
    int fields = line.cells().size();
    for (int i = Math.min(fields, names.size()); i < Math.max(fields, names.size()); i++) {
      boolean missing = i < names.size() && (headerLine == 0 || !names.get(i).isEmpty());
      if (missing || !line.cell(i).isEmpty()) {
        throw file.badLine(
            line.number(),
            (", column %s: the row has %d fields, but %s has %d. Correct the row, or set"
                    + " delimiter, or skipRows or skipFooter for lines that are not the table's.")
                .formatted(
                    missing ? Names.quote(name(i)) : i + 1,
                    fields,
                    headerLine == 0 ? "the first row" : "the header in line " + headerLine,
                    names.size()));
      }
    }
  }

  /** How many records stand above the header. */
  private static int countTitles(SourceFile file, CsvHead head) {
    List<Line> records = head.records();
    int width = head.width();
    int titles = 0;
    for (int i = 0; i < records.size() - 1 && width > 1; i++) {
      Line line = records.get(i);
      boolean narrow = line.cells().size() < width;
      boolean lone = line.filled() == 1 && !line.cell(0).isEmpty();
      boolean remark = line.cells().size() != width && REMARK.matcher(line.cell(0)).matches();
      if (!narrow && !remark && (!lone || isLone(records))) {
        break;
      }
      boolean setApart = records.get(i + 1).number() > line.number() + 1;
      if (lone || remark || setApart) {
        titles = i + 1;
      }
    }
    if (titles == 1 && !isSurelyTitle(records)) {
      long line = records.get(0).number();
      throw file.ambiguousLine(
          line,
          (" may be a title or the header of a single column. Set skipRows => %d for a title,"
                  + " and skipRows => 0 for a header.")
              .formatted(line));
    }
    return titles;
  }

  /** Whether the table has only its first column, and separators after it. */
  private static boolean isLone(List<Line> records) {
    return records.stream().allMatch(line -> line.filled() == 1);
  }

  /** Without some sign, "tags" above "a|b" and "c|d" is as likely one column as two. */
  private static boolean isSurelyTitle(List<Line> records) {
    Line title = records.get(0);
    return title.cells().size() > 1
        || REMARK.matcher(title.cell(0)).matches()
        || records.get(1).number() > title.number() + 1
        || (!hasValue(records.get(1)) && records.stream().skip(2).anyMatch(CsvLayout::hasValue));
  }

  private static void checkHeader(SourceFile file, Line header, List<Line> data) {
    if (hasValue(header)) {
      throw file.ambiguousLine(
          header.number(),
          " holds numbers or dates, and so may be data and not a header. Set header => true or"
              + " header => false.");
    }
    // The first column is often left without a name, as in a data frame's index.
    for (int i = 1; i < header.cells().size(); i++) {
      int position = i;
      if (header.cell(i).isEmpty() && data.stream().anyMatch(it -> !it.cell(position).isEmpty())) {
        throw file.ambiguousLine(
            header.number(),
            (" has no name for column %d. Set skipRows => %d if the header comes after it, or"
                    + " header => true if this is the header.")
                .formatted(i + 1, header.number()));
      }
    }
  }

  private static boolean hasValue(Line line) {
    return line.cells().stream().anyMatch(cell -> VALUE.matcher(cell).matches());
  }
}
