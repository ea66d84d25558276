package dev.tarn.operations.load;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.load.CsvLines.Line;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;

/**
 * Copies the table in an untidy CSV file to a plain one, or says which line is wrong. The
 * executor's lenient mode is no help: it drops fields and rows without a word.
 */
final class CsvCopy {
  /** What the first cell of a row of totals says. */
  static final String TOTAL = "(?i)(grand |sub)?totals?:?|sum:?";

  private static final CSVFormat PLAIN =
      CSVFormat.RFC4180.builder().setRecordSeparator('\n').setQuoteMode(QuoteMode.ALL).get();

  private CsvCopy() {}

  /** The copy has no header, and lasts until the context closes. */
  static Path write(
      OperationContext context, SourceFile file, CsvLayout layout, ReadOptions options) {
    Path copy = Scratch.newFile(context);
    int footer = options.count(ReadOption.SKIP_FOOTER);
    Deque<Line> waiting = new ArrayDeque<>();
    try (CsvLines lines = new CsvLines(file, layout.delimiter(), options);
        CSVPrinter printer = PLAIN.print(Files.newBufferedWriter(copy))) {
      Line last = null;
      for (Line line = lines.next(); line != null; line = lines.next()) {
        context.cancellation().check();
        if (layout.isData(line)) {
          waiting.add(line);
        }
        if (waiting.size() > footer) {
          last = waiting.remove();
          layout.checkFields(file, last);
          printer.printRecord(
              IntStream.range(0, layout.names().size()).mapToObj(last::cell).toList());
        }
      }
      if (last != null && !options.has(ReadOption.SKIP_FOOTER) && last.cell(0).matches(TOTAL)) {
        throw file.ambiguousLine(
            last.number(),
            " looks like a row of totals. Set skipFooter => 1 to leave it out, or skipFooter => 0"
                + " to keep it.");
      }
      return copy;
    } catch (IOException e) {
      throw GeneralError.IO_ERROR.with("Cannot write a working copy of " + file + ": " + e, e);
    }
  }
}
